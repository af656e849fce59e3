package io.pigonspark.planner.types;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a relation's rows, of a bag's members or of a tuple.
 *
 * <p>A closed schema declares its fields. An open one is Pig's "unknown": each row has its own length, and is held as
 * one list of values.
 *
 * @param element how an open schema holds its values; null for a closed one
 * @param runs the stretches of declared fields that can really be wider or narrower than declared
 */
public record Schema(List<Field> fields, @Nullable Untyped element, List<Run> runs) implements Serializable {
    public Schema {
        fields = List.copyOf(fields);
        runs = List.copyOf(runs);
        if (element != null && !(fields.isEmpty() && runs.isEmpty())) {
            throw new IllegalArgumentException("an open schema declares nothing");
        }
    }

    /**
     * Declared fields that came from a tuple of unknown width. A column of its own keeps that tuple, because Pig stores
     * all of it. Where the column is null, the row is as declared.
     */
    public record Run(int start, int length, Untyped element) implements Serializable {}

    public static Schema of(List<Field> fields) {
        return new Schema(fields, null, List.of());
    }

    public static Schema ofTypes(List<? extends Type> types) {
        return of(types.stream().map(type -> new Field(null, type)).toList());
    }

    public static Schema open(Untyped element) {
        return new Schema(List.of(), element, List.of());
    }

    /** These fields, as a view of rows of any width. */
    public static Schema over(List<Field> fields, Untyped element) {
        return new Schema(fields, null, List.of(new Run(0, fields.size(), element)));
    }

    public boolean isOpen() {
        return element != null;
    }

    public Field fieldAt(int index) {
        return isOpen() ? new Field(null, typeAt(index)) : fields.get(index);
    }

    /** The type of {@code $index}. */
    public Type typeAt(int index) {
        return element != null ? element : fields.get(index).type();
    }

    /** The columns that hold a row: the declared fields and then one for each run, or the one list of an open row. */
    public List<Type> columns() {
        if (element != null) {
            return List.of(new TupleType(this));
        }
        return Stream.concat(
                        fields.stream().map(Field::type), runs.stream().<Type>map(run -> TupleType.open(run.element)))
                .toList();
    }

    /** The types of all values that a row can hold. */
    public List<Type> valueTypes() {
        if (element != null) {
            return List.of(element);
        }
        return Stream.concat(fields.stream().map(Field::type), runs.stream().<Type>map(Run::element))
                .toList();
    }

    Schema representation() {
        return new Schema(
                fields.stream()
                        .map(field -> new Field(null, field.type().representation()))
                        .toList(),
                element == null ? null : Untyped.of(element.representation()),
                runs.stream()
                        .map(run -> new Run(run.start, run.length, Untyped.of(run.element.representation())))
                        .toList());
    }

    /** The fields that answer to a name: the one named exactly so, or else those that end in {@code ::name}. */
    public List<Integer> find(String name) {
        List<Integer> exact = positions(name::equals);
        return exact.isEmpty() ? positions(candidate -> candidate.endsWith("::" + name)) : exact;
    }

    public List<Integer> positions(Predicate<String> names) {
        List<Integer> found = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();
            if (name != null && names.test(name)) {
                found.add(i);
            }
        }
        return found;
    }
}

package io.pigonspark.planner.analysis;

import io.pigonspark.parser.syntax.TypeSyntax;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The types after AS in a GENERATE. Pig casts only to those that it has not presumed already, so {@code SUM(a.n) AS s:double}
 * leaves a sum of ints a long.
 */
final class AsClauses {
    private AsClauses() {}

    /** Whether Pig adds a step of casts to the GENERATE for this clause. */
    static boolean casts(List<TypeSyntax.Member> clause, Schema values) {
        List<Field> declared = clause.isEmpty() ? List.of() : Declarations.fields(clause, values);
        return IntStream.range(0, declared.size())
                .anyMatch(i -> Declarations.hasType(clause.get(i))
                        && (values.isOpen()
                                || !isPresumed(
                                        values.fieldAt(i), declared.get(i).type())));
    }

    /** A value that is not cast shows its own type if the GENERATE {@code casts} another, and otherwise the declared one. */
    static List<Field> fields(List<TypeSyntax.Member> clause, Schema values, boolean casts) {
        List<Field> fields = new ArrayList<>();
        for (Field declared : Declarations.fields(clause, values)) {
            Field value = values.fieldAt(fields.size());
            boolean escapes = declared.type().kind() != value.type().kind() && isPresumed(value, declared.type());
            fields.add(
                    escapes
                            ? new Field(
                                    declared.name(),
                                    casts ? value.type() : new Loose(declared.type()),
                                    value.presumed())
                            : declared);
        }
        return fields;
    }

    private static boolean isPresumed(Field value, Type declared) {
        List<Field> given = members(value.type());
        List<Field> wanted = members(declared);
        return value.presumed() == declared.kind()
                && given.size() == wanted.size()
                && IntStream.range(0, given.size())
                        .allMatch(i -> isPresumed(given.get(i), wanted.get(i).type()));
    }

    private static List<Field> members(Type type) {
        Type settled = Loose.settled(type);
        if (settled instanceof MapType map) {
            return List.of(new Field(null, map.value()));
        }
        return settled instanceof BagType bag
                ? bag.schema().fields()
                : settled instanceof TupleType tuple ? tuple.schema().fields() : List.of();
    }
}

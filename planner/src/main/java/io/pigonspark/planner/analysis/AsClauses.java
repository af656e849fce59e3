package io.pigonspark.planner.analysis;

import io.pigonspark.parser.syntax.TypeSyntax;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The types after AS in a GENERATE. Pig casts only to those that it has not presumed already, so {@code SUM(a.n) AS s:double}
 * leaves a sum of ints a long.
 */
enum AsClauses {
    /** Some value needs a cast. The others show their own types. */
    SOME_CAST,
    /** No value seems to need one, and all show the declared types. */
    NONE_CAST,
    /** In a nested block, Pig takes any declared type on trust. */
    TRUSTED;

    /** Whether Pig adds a step of casts to the GENERATE for this clause. */
    static boolean needsCast(List<TypeSyntax.Member> clause, Schema values) {
        List<Field> declared = clause.isEmpty() ? List.of() : Declarations.fields(clause, values);
        return IntStream.range(0, declared.size())
                .anyMatch(i -> Declarations.hasType(clause.get(i))
                        && (values.isOpen()
                                || !isPresumed(
                                        values.fieldAt(i), declared.get(i).type())));
    }

    List<Field> fields(List<TypeSyntax.Member> clause, Schema values) {
        return fields(Declarations.fields(clause, values), values::fieldAt);
    }

    private List<Field> fields(List<Field> declared, IntFunction<Field> values) {
        return IntStream.range(0, declared.size())
                .mapToObj(i -> this == TRUSTED
                                || isPresumed(values.apply(i), declared.get(i).type())
                        ? uncast(values.apply(i), declared.get(i))
                        : declared.get(i))
                .toList();
    }

    private Field uncast(Field value, Field declared) {
        Type type = declared.type();
        if (type.kind() != value.type().kind()) {
            type = this == SOME_CAST ? value.type() : new Loose(type);
        } else if (type instanceof TupleType tuple && value.type() instanceof TupleType given) {
            type = new TupleType(uncast(given.schema(), tuple.schema()));
        } else if (type instanceof BagType bag && value.type() instanceof BagType given) {
            type = new BagType(uncast(given.schema(), bag.schema()), bag.tupleName(), bag.declaresTuple());
        }
        return new Field(declared.name(), type, declared.presumed());
    }

    private Schema uncast(Schema values, Schema declared) {
        return new Schema(fields(declared.fields(), values::fieldAt), declared.element(), declared.runs());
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

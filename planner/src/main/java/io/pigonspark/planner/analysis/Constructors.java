package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.TypeRules;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** TOTUPLE, TOBAG and TOMAP, and the brackets that stand for them. */
public final class Constructors {
    private Constructors() {}

    public static Expression tuple(List<Named> arguments) {
        if (arguments.isEmpty()) {
            return Rows.openTuple(Untyped.DYNAMIC, List.of());
        }
        if (arguments.stream().anyMatch(Named::spread)) {
            return Rows.concatenate(arguments.stream()
                    .map(part -> part.spread() ? part.value() : Rows.tupleOf(List.of(part.value())))
                    .toList());
        }
        return Rows.tuple(
                Schema.of(arguments.stream().map(Named::field).toList()),
                arguments.stream().map(Named::value).toList());
    }

    public static Expression bag(List<Named> arguments, boolean constant) {
        if (arguments.isEmpty()) {
            return new Expression.Apply(
                    Operation.MAKE_BAG, List.of(), new BagType(Schema.open(Untyped.DYNAMIC), null, false));
        }
        List<Expression> tuples = values(arguments).stream()
                .map(value -> value.type().actual() instanceof TupleType tuple
                        ? value.castTo(tuple)
                        : Rows.tupleOf(List.of(value)))
                .toList();
        Type member = tuples.stream()
                .map(Expression::type)
                .reduce((a, b) -> TypeRules.unify(a, b, constant))
                .orElseThrow();
        Schema schema = ((TupleType) member).schema();
        if (schema.isOpen()
                && arguments.stream().noneMatch(argument -> argument.type().actual() instanceof TupleType)) {
            schema = Schema.ofTypes(List.of(Loose.MIXED));
        }
        if (schema.fields().size() == 1 && !(arguments.get(0).type().actual() instanceof TupleType)) {
            Kind first = arguments.get(0).presumed();
            boolean agree = arguments.stream().allMatch(argument -> argument.presumed() == first);
            schema = new Schema(
                    List.of(new Field(null, schema.typeAt(0), agree ? first : Kind.BYTEARRAY)), null, schema.runs());
        }
        TupleType target = new TupleType(schema);
        return new Expression.Apply(
                Operation.MAKE_BAG,
                tuples.stream().map(tuple -> tuple.castTo(target)).toList(),
                new BagType(schema));
    }

    public static Expression map(Span call, List<Named> arguments, boolean constant) {
        if (arguments.stream().anyMatch(Named::spread)) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call,
                    "a map cannot be made of all fields of a relation without a schema",
                    "name each by its position, as in $0");
        }
        List<Expression> parts = values(arguments);
        if (parts.size() == 1 && parts.get(0).type() instanceof BagType pairs) {
            if (!pairs.schema().isOpen() && pairs.schema().fields().size() != 2) {
                throw new ScriptError(
                        ErrorCode.TYPE, call, "a map is made from a bag of pairs, not from " + SchemaText.of(pairs));
            }
            checkKey(call, pairs.schema().typeAt(0));
            MapType type = new MapType(pairs.schema().typeAt(1));
            return Expression.apply(Operation.MAKE_MAP, type, parts.get(0).castTo(type.entries()));
        }
        if (parts.size() % 2 != 0) {
            throw new ScriptError(ErrorCode.TYPE, call, "a map needs a value for each key");
        }
        List<Type> types = IntStream.range(0, parts.size() / 2)
                .mapToObj(i -> parts.get(2 * i + 1).type())
                .toList();
        Untyped held = Untyped.holding(types);
        Type first = types.isEmpty() ? held : Loose.settled(types.get(0));
        boolean declared = !constant
                && first instanceof ScalarType
                && types.stream().allMatch(other -> other.kind() == first.kind());
        MapType type = new MapType(
                !declared ? held : types.stream().anyMatch(Loose.class::isInstance) ? new Loose(first) : first);
        List<Expression> operands = new ArrayList<>();
        for (int i = 0; i < parts.size(); i += 2) {
            checkKey(call, parts.get(i).type());
            operands.add(parts.get(i).castTo(ScalarType.CHARARRAY));
            operands.add(parts.get(i + 1).castTo(type.value()));
        }
        return new Expression.Apply(Operation.MAKE_MAP, operands, type);
    }

    private static void checkKey(Span call, Type key) {
        if (key.actual() != ScalarType.CHARARRAY
                && !key.actual().equals(Untyped.DYNAMIC)
                && !key.equals(Untyped.NULL)) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call,
                    "a map's key must be a chararray, not " + SchemaText.of(key),
                    "cast it: (chararray)key");
        }
    }

    private static List<Expression> values(List<Named> arguments) {
        return arguments.stream().map(Named::value).toList();
    }
}

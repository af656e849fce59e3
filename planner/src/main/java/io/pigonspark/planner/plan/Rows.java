package io.pigonspark.planner.plan;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.List;
import java.util.stream.IntStream;

/** Expressions over the fields of a row or tuple, whether its schema is open or closed. */
public final class Rows {
    private Rows() {}

    public static List<Expression> columns(Schema schema) {
        return columns(schema, 0);
    }

    /** The columns of a schema, in a wider row where they begin at {@code offset}. */
    public static List<Expression> columns(Schema schema, int offset) {
        List<Type> types = schema.columns();
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(i -> new Expression.Column(offset + i, types.get(i)))
                .toList();
    }

    /** {@code $index} of the row. */
    public static Expression field(Schema schema, int index) {
        return schema.isOpen() ? member(whole(schema), index) : new Expression.Column(index, schema.typeAt(index));
    }

    public static Expression whole(Schema schema) {
        return tuple(schema, columns(schema));
    }

    /** The tuple that these columns hold. */
    public static Expression tuple(Schema schema, List<Expression> columns) {
        return schema.isOpen()
                ? columns.get(0)
                : new Expression.Apply(Operation.MAKE_TUPLE, columns, new TupleType(schema));
    }

    public static Expression member(Expression tuple, int index) {
        Schema schema = ((TupleType) tuple.type()).schema();
        if (schema.isOpen()) {
            return new Expression.Member(tuple, index, schema.typeAt(index));
        }
        if (tuple instanceof Expression.Apply made && made.operation() == Operation.MAKE_TUPLE) {
            return made.operands().get(index);
        }
        return new Expression.Member(
                tuple,
                index,
                index < schema.fields().size()
                        ? schema.typeAt(index)
                        : schema.columns().get(index));
    }

    /** The columns that hold a tuple. */
    public static List<Expression> columnsOf(Expression tuple) {
        Schema schema = ((TupleType) tuple.type()).schema();
        return schema.isOpen()
                ? List.of(tuple)
                : IntStream.range(0, schema.columns().size())
                        .mapToObj(i -> member(tuple, i))
                        .toList();
    }

    public static Expression openTuple(Untyped element, List<Expression> values) {
        return new Expression.Apply(
                Operation.MAKE_TUPLE,
                values.stream().map(value -> value.castTo(element)).toList(),
                TupleType.open(element));
    }

    /** One open tuple with the values of all these tuples, which are not null. */
    public static Expression concatenate(List<Expression> tuples) {
        Untyped element = Untyped.holding(tuples.stream()
                .flatMap(tuple -> ((TupleType) tuple.type()).schema().valueTypes().stream())
                .toList());
        List<Expression> parts =
                tuples.stream().map(tuple -> opened(tuple, element)).toList();
        return parts.size() == 1
                ? parts.get(0)
                : new Expression.Apply(Operation.CONCATENATE, parts, TupleType.open(element));
    }

    public static Expression opened(Expression tuple, Untyped element) {
        return tuple instanceof Expression.Apply made
                        && made.operation() == Operation.MAKE_TUPLE
                        && ((TupleType) tuple.type()).schema().runs().isEmpty()
                ? openTuple(element, made.operands())
                : tuple.castTo(TupleType.open(element));
    }

    /** A relation whose rows are a tuple computed from each input row. */
    public static Relation project(Origin origin, Relation input, Expression tuple) {
        return new Relation.Project(origin, input, columnsOf(tuple), ((TupleType) tuple.type()).schema());
    }

    /** A tuple of unnamed fields. */
    public static Expression tupleOf(List<Expression> values) {
        return tuple(Schema.ofTypes(values.stream().map(Expression::type).toList()), values);
    }
}

package io.pigonspark.planner.analysis;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lays values and flattened tuples end to end as one row, which is open if any of its parts is. */
final class RowBuilder {
    private final List<Field> fields = new ArrayList<>();
    private final List<Expression> values = new ArrayList<>();
    private final List<Schema.Run> runs = new ArrayList<>();
    private final List<Expression> runValues = new ArrayList<>();

    /** The parts as tuples that are never null, for an open row. */
    private final List<Expression> tuples = new ArrayList<>();

    private final boolean cutToDeclared;
    private boolean open;

    RowBuilder() {
        this(false);
    }

    /** Where Pig casts for an AS, it does so in a step of its own, which passes on the declared fields and no others. */
    RowBuilder(boolean cutToDeclared) {
        this.cutToDeclared = cutToDeclared;
    }

    void add(Expression value, Field field) {
        declare(value, field);
        tuples.add(Rows.tupleOf(List.of(value)));
    }

    /** Adds the values of a tuple under {@code declared}, or with no schema if that is empty. */
    void addAll(Expression tuple, List<Field> declared) {
        Schema schema = ((TupleType) tuple.type()).schema();
        int start = fields.size();
        for (int i = 0; i < declared.size(); i++) {
            declare(Rows.member(tuple, i), declared.get(i));
        }
        if (schema.element() != null) {
            runs.add(new Schema.Run(start, declared.size(), schema.element()));
            runValues.add(tuple);
        }
        for (int i = 0; i < schema.runs().size(); i++) {
            Schema.Run run = schema.runs().get(i);
            runs.add(new Schema.Run(start + run.start(), run.length(), run.element()));
            runValues.add(Rows.member(tuple, schema.fields().size() + i));
        }
        open |= declared.isEmpty();
        tuples.add(
                tuple instanceof Expression.Apply made && made.operation() == Operation.MAKE_TUPLE
                        ? tuple
                        : orOneNull(tuple, schema));
    }

    /** Has the last {@code width} fields stored as a single null where the tuple that they came from is null. */
    void oneFieldWhereNull(Expression tuple, int width) {
        int start = fields.size() - width;
        if (runs.stream().anyMatch(run -> run.start() >= start)) {
            return;
        }
        Expression oneNull = Rows.openTuple(Untyped.DYNAMIC, List.of(Expression.nullOf(Untyped.DYNAMIC)));
        runs.add(new Schema.Run(start, width, Untyped.DYNAMIC));
        runValues.add(Expression.apply(
                Operation.CONDITIONAL,
                oneNull.type(),
                Expression.apply(Operation.IS_NULL, ScalarType.BOOLEAN, tuple),
                oneNull,
                Expression.nullOf(oneNull.type())));
    }

    /** In a row without a schema, a null tuple takes the place of one field. */
    private static Expression orOneNull(Expression tuple, Schema schema) {
        Untyped element = Untyped.holding(schema.valueTypes());
        Expression oneNull = Rows.openTuple(element, List.of(Expression.nullOf(element)));
        return Expression.apply(Operation.COALESCE, oneNull.type(), Rows.opened(tuple, element), oneNull);
    }

    private void declare(Expression value, Field field) {
        fields.add(field);
        values.add(value.castTo(field.type()));
    }

    Expression tuple() {
        if (open) {
            return Rows.concatenate(tuples);
        }
        return cutToDeclared
                ? Rows.tuple(Schema.of(fields), values)
                : Rows.tuple(
                        new Schema(fields, null, runs),
                        Stream.concat(values.stream(), runValues.stream()).toList());
    }
}

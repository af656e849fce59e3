package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.TypeRules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Resolves the keys of a GROUP or JOIN, and casts those of all its inputs to common types. */
final class Keys {
    private Keys() {}

    /** The inputs, and the fields that the first one's keys declare. */
    record Resolved(List<Relation.Keyed> sides, List<Field> fields) {
        Resolved shuffled() {
            return new Resolved(
                    sides.stream()
                            .map(side -> new Relation.Keyed(padded(side.input(), side.keys()), side.keys()))
                            .toList(),
                    fields);
        }

        /** Pig's merge compares several keys as one tuple, in which nulls match. So do nulls two tuples deep in any key. */
        Resolved merged() {
            if (fields.size() < 2) {
                return this;
            }
            Schema whole = Schema.of(fields);
            List<Relation.Keyed> nested = sides.stream()
                    .map(side -> new Relation.Keyed(
                            side.input(), List.of(Rows.tupleOf(List.of(Rows.tuple(whole, side.keys()))))))
                    .toList();
            return new Resolved(
                    nested, List.of(new Field(null, nested.get(0).keys().get(0).type())));
        }
    }

    static Resolved resolve(OperatorAnalyzer analyzer, Span span, List<Operator.Keyed> inputs) {
        List<Relation> relations = analyzer.distinctInputs(
                inputs.stream().map(Operator.Keyed::input).toList());
        List<List<Named>> keys = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            keys.add(analyzer.over(relations.get(i)).expanded(inputs.get(i).keys()));
        }
        if (keys.stream().anyMatch(side -> !side.isEmpty())) {
            keys.replaceAll(side -> side.isEmpty() ? List.of(new Named(GroupAnalyzer.ALL)) : side);
        }
        if (keys.stream().map(List::size).distinct().count() > 1) {
            throw new ScriptError(ErrorCode.SCHEMA, span, "every input needs the same number of keys");
        }
        List<Field> fields = new ArrayList<>();
        for (Named first : keys.get(0)) {
            Type type = first.type();
            for (List<Named> side : keys) {
                type = merge(span, type, side.get(fields.size()).type());
            }
            fields.add(new Field(first.name(), type, first.presumed()));
        }
        List<Relation.Keyed> sides = new ArrayList<>();
        for (List<Named> side : keys) {
            List<Expression> cast = IntStream.range(0, fields.size())
                    .mapToObj(i -> side.get(i).value().castTo(fields.get(i).type()))
                    .toList();
            sides.add(new Relation.Keyed(relations.get(sides.size()), cast));
        }
        return new Resolved(sides, fields);
    }

    /** Pig shuffles a key that is a plain field apart from its row and then puts it back, which lengthens a short row. */
    static Relation padded(Relation input, List<Expression> keys) {
        int width = 0;
        for (Expression key : keys) {
            if (input.schema().isOpen()
                    && key instanceof Expression.Member field
                    && field.tuple() instanceof Expression.Column
                    && field.index() > 0) {
                width = Math.max(width, field.index() + 1);
            }
        }
        Expression row = Rows.whole(input.schema());
        return width == 0
                ? input
                : Rows.project(
                        input.origin(),
                        input,
                        Expression.apply(
                                Operation.PAD, row.type(), row, new Expression.Constant(width, ScalarType.INT)));
    }

    private static Type merge(Span span, Type a, Type b) {
        if (b instanceof MapType || b instanceof BagType) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    span,
                    "a " + b.kind() + " cannot be a key",
                    "use a value from it, or FLATTEN it first");
        }
        // A key of a sure type must find the equal values of one that is only declared so.
        boolean mixed = a instanceof Loose != b instanceof Loose;
        return TypeRules.merge(a, b)
                .map(type -> mixed ? Loose.settled(type) : type)
                .orElseThrow(() -> Operators.incompatible(span, "the keys", a, b));
    }
}

package io.pigonspark.planner.analysis;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.List;

/** Plans GROUP and COGROUP. */
final class GroupAnalyzer {
    static final Expression ALL = new Expression.Constant("all", ScalarType.CHARARRAY);

    private GroupAnalyzer() {}

    static Relation analyze(OperatorAnalyzer analyzer, Origin origin, Operator.Group group) {
        String hint = OperatorAnalyzer.checkHint(group.span(), group.hint(), List.of("regular", "collected", "merge"));
        Keys.Resolved keys = Keys.resolve(analyzer, group.span(), group.inputs());
        Relation grouped = switch (hint) {
            case "merge" -> merged(origin, keys);
            case "collected" -> group(origin, keys);
            default -> group(origin, withoutNullTuple(keys.shuffled()));
        };
        for (int i = 0; i < group.inputs().size(); i++) {
            if (group.inputs().get(i).inner()) {
                Expression size = Bags.size(origin, Rows.field(grouped.schema(), i + 1));
                grouped = new Relation.Filter(
                        origin,
                        grouped,
                        Expression.apply(
                                Operation.GREATER,
                                ScalarType.BOOLEAN,
                                size,
                                new Expression.Constant(0L, ScalarType.LONG)));
            }
        }
        return grouped;
    }

    private static Relation merged(Origin origin, Keys.Resolved keys) {
        Relation grouped = group(origin, keys.merged());
        if (keys.fields().size() < 2) {
            return grouped;
        }
        List<Expression> columns = new ArrayList<>(Rows.columns(grouped.schema()));
        columns.set(0, Rows.member(columns.get(0), 0));
        return new Relation.Project(
                origin, grouped, columns, group(origin, keys).schema());
    }

    /** Where the one key of a GROUP is a tuple field, Pig's shuffle makes its nulls empty tuples, in the rows too. */
    private static Keys.Resolved withoutNullTuple(Keys.Resolved keys) {
        Relation.Keyed side = keys.sides().get(0);
        Schema row = side.input().schema();
        if (keys.sides().size() > 1
                || side.keys().size() != 1
                || row.isOpen()
                || !(side.keys().get(0) instanceof Expression.Column key && key.type() instanceof TupleType tuple)) {
            return keys;
        }
        Untyped element = Untyped.holding(tuple.schema().valueTypes());
        Type anyWidth = tuple.schema().isOpen()
                ? tuple
                : new TupleType(Schema.over(tuple.schema().fields(), element));
        List<Expression> columns = new ArrayList<>(Rows.columns(row));
        columns.set(
                key.index(),
                Expression.apply(
                        Operation.COALESCE,
                        anyWidth,
                        key.castTo(anyWidth),
                        Rows.openTuple(element, List.of()).castTo(anyWidth)));
        List<Field> fields = new ArrayList<>(row.fields());
        fields.set(key.index(), new Field(fields.get(key.index()).name(), anyWidth));
        Relation input = new Relation.Project(
                side.input().origin(), side.input(), columns, new Schema(fields, null, row.runs()));
        return new Keys.Resolved(
                List.of(new Relation.Keyed(input, List.of(new Expression.Column(key.index(), anyWidth)))),
                List.of(fields.get(key.index())));
    }

    static Relation group(Origin origin, Keys.Resolved keys) {
        List<Field> fields = new ArrayList<>();
        fields.add(
                switch (keys.fields().size()) {
                    case 0 -> new Field("group", ALL.type());
                    case 1 ->
                        new Field(
                                "group",
                                keys.fields().get(0).type(),
                                keys.fields().get(0).presumed());
                    default -> new Field("group", new TupleType(Schema.of(keys.fields())));
                });
        List<Relation.Summary> bags = new ArrayList<>();
        for (Relation.Keyed side : keys.sides()) {
            Expression bag = new Expression.Column(
                    fields.size(), new BagType(side.input().schema()));
            bags.add(new Relation.Summary(bags.size(), Bags.collect(new Relation.Members(origin, bag), false)));
            fields.add(new Field(side.input().origin().alias(), bag.type()));
        }
        return new Relation.Group(origin, keys.sides(), bags, Schema.of(fields));
    }
}

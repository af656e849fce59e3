package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a group with an Algebraic function into one over each task's rows and one over their results, so that only
 * those are shuffled. The engine combines a group of built-in aggregates alone by itself.
 */
final class CombineOnMapSide {
    private final Relation.Group group;
    private final List<Relation.Summary> partials = new ArrayList<>();
    private final List<LastStep> lasts = new ArrayList<>();

    /** What is made of one column of the partial results. */
    private record LastStep(Reduction reduction, Expression.@Nullable BagFunction function, Type type) {}

    private CombineOnMapSide(Relation.Group group) {
        this.group = group;
    }

    static Relation ifPossible(Relation.Group group) {
        List<Expression.Fold> folds =
                group.summaries().stream().map(Relation.Summary::fold).toList();
        boolean applies = group.sides().size() == 1
                && folds.stream().anyMatch(fold -> fold.function() != null)
                && folds.stream().allMatch(CombineOnMapSide::combines);
        return applies ? new CombineOnMapSide(group).split(folds) : group;
    }

    private static boolean combines(Expression.Fold fold) {
        boolean rowByRow = fold.operators().stream().allMatch(Relation.Project.class::isInstance);
        return rowByRow
                && (fold.function() != null
                        ? fold.function().stages().isPresent()
                        : fold.reduction() != Reduction.COLLECT
                                && (fold.reduction() != Reduction.AVERAGE || fold.type() == ScalarType.DOUBLE));
    }

    private Relation split(List<Expression.Fold> folds) {
        Origin origin = group.origin();
        Field key = group.schema().fields().get(0);
        List<Expression> columns = Stream.concat(
                        Stream.of(new Expression.Column(0, key.type())),
                        folds.stream().map(this::result))
                .toList();
        Relation partial = new Relation.Group(
                new Origin(origin.alias(), origin.span()),
                group.sides(),
                partials,
                schema(key, partials.stream().map(summary -> summary.fold().type())),
                true);
        Relation members = new Relation.Members(origin, new Expression.Column(1, new BagType(partial.schema())));
        List<Relation.Summary> summaries = new ArrayList<>();
        for (LastStep last : lasts) {
            Relation column = Rows.project(
                    origin, members, Rows.tupleOf(List.of(Rows.field(partial.schema(), summaries.size() + 1))));
            summaries.add(new Relation.Summary(
                    0, new Expression.Fold(column, last.reduction, last.function, false, last.type)));
        }
        int keyCount = group.sides().get(0).keys().size();
        Expression keys = columns.get(0);
        Relation.Keyed side = new Relation.Keyed(
                partial, keyCount == 0 ? List.of() : keyCount == 1 ? List.of(keys) : Rows.columnsOf(keys));
        Relation whole = new Relation.Group(
                origin, List.of(side), summaries, schema(key, lasts.stream().map(LastStep::type)));
        return new Relation.Project(origin, whole, columns, group.schema());
    }

    private static Schema schema(Field key, Stream<Type> summaries) {
        return Schema.of(Stream.concat(Stream.of(key), summaries.map(type -> new Field(null, type)))
                .toList());
    }

    /** A fold's value, from the columns of the second group. */
    private Expression result(Expression.Fold fold) {
        Relation rows = fold.rows();
        if (fold.function() != null) {
            Expression.Stages stages = fold.function().stages().orElseThrow();
            return add(
                    new Expression.Fold(rows, Reduction.CALL, stages.partial(), false, Untyped.TEXT),
                    new LastStep(Reduction.CALL, stages.last(), fold.type()));
        }
        if (fold.reduction() == Reduction.AVERAGE) {
            Kind kind = rows.schema().typeAt(0).kind();
            Type total = kind == Kind.INT || kind == Kind.LONG ? ScalarType.LONG : ScalarType.DOUBLE;
            return Expression.apply(
                    Operation.DIVIDE,
                    ScalarType.DOUBLE,
                    result(new Expression.Fold(rows, Reduction.SUM, false, total))
                            .castTo(ScalarType.DOUBLE),
                    result(new Expression.Fold(rows, Reduction.COUNT, false, ScalarType.LONG))
                            .castTo(ScalarType.DOUBLE));
        }
        boolean orders = fold.reduction() == Reduction.MINIMUM || fold.reduction() == Reduction.MAXIMUM;
        return add(fold, new LastStep(orders ? fold.reduction() : Reduction.SUM, null, fold.type()));
    }

    private Expression add(Expression.Fold partial, LastStep last) {
        partials.add(new Relation.Summary(0, partial));
        lasts.add(last);
        return new Expression.Column(lasts.size(), last.type);
    }
}

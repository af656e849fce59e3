package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Moves what a FOREACH, and any FILTERs before it, compute from a group's bags into the group. A bag that only feeds
 * aggregates or nested operators is then never built, so a huge group need not fit in memory.
 */
final class FuseGroupWithFolds implements Rule {
    @Override
    public Optional<Relation> rewrite(Relation node, Predicate<Relation> isShared) {
        if (!(node instanceof Relation.Project project)) {
            return Optional.empty();
        }
        Deque<Relation.Filter> filters = new ArrayDeque<>();
        Relation below = project.input();
        while (below instanceof Relation.Filter filter) {
            filters.push(filter);
            below = filter.input();
        }
        if (!(below instanceof Relation.Group group)) {
            return Optional.empty();
        }
        List<Relation.Summary> summaries = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        for (Relation.Filter filter : filters) {
            conditions.add(extract(filter.condition(), group, summaries, !conditions.isEmpty()));
        }
        List<Expression> columns = project.columns().stream()
                .map(column -> extract(column, group, summaries, !filters.isEmpty()))
                .toList();

        List<Field> fields = new ArrayList<>(List.of(group.schema().fields().get(0)));
        summaries.forEach(summary -> fields.add(new Field(null, summary.fold().type())));
        Relation fused = CombineOnMapSide.ifPossible(
                new Relation.Group(group.origin(), group.sides(), summaries, Schema.of(fields)));
        for (Expression condition : conditions) {
            fused = new Relation.Filter(filters.pop().origin(), fused, condition);
        }
        return Optional.of(new Relation.Project(project.origin(), fused, columns, project.schema()));
    }

    /** Adds the expression's folds to the summaries, and gives the expression over those. */
    private static Expression extract(
            Expression expression, Relation.Group group, List<Relation.Summary> summaries, boolean filtered) {
        List<Expression> guarded = guardedCalls(expression);
        return Expressions.replace(
                expression,
                part -> summary(part, group, filtered || guarded.contains(part)).map(summary -> {
                    if (!summaries.contains(summary)) {
                        summaries.add(summary);
                    }
                    return new Expression.Column(1 + summaries.indexOf(summary), part.type());
                }));
    }

    /** The folds with code of the user's that a condition keeps from some groups. */
    private static List<Expression> guardedCalls(Expression expression) {
        List<Expression> parts = Expressions.parts(expression);
        return !Expressions.callsUsers(parts)
                ? List.of()
                : parts.stream()
                        .flatMap(part -> part instanceof Expression.Apply apply
                                        && apply.operation().isLazy()
                                ? apply.operands().stream().skip(1)
                                : Stream.empty())
                        .flatMap(operand -> Expressions.parts(operand).stream())
                        .filter(part ->
                                part instanceof Expression.Fold && Expressions.callsUsers(Expressions.parts(part)))
                        .toList();
    }

    private static Optional<Relation.Summary> summary(Expression part, Relation.Group group, boolean filtered) {
        if (part instanceof Expression.Column bag && bag.index() > 0) {
            return Optional.of(group.summaries().get(bag.index() - 1));
        }
        // A summary is computed for every group, also for one that a FILTER would have kept it from failing on.
        if (part instanceof Expression.Fold fold
                && fold.bag() instanceof Expression.Column bag
                && bag.index() > 0
                && !(filtered && mayFail(fold))) {
            return Optional.of(new Relation.Summary(bag.index() - 1, fold));
        }
        return Optional.empty();
    }

    private static boolean mayFail(Expression.Fold fold) {
        List<Expression> parts = Expressions.parts(fold);
        return Expressions.callsUsers(parts)
                || parts.stream()
                        .anyMatch(part -> part instanceof Expression.Call
                                || (part instanceof Expression.Apply apply && apply.operation() == Operation.MODULO));
    }
}

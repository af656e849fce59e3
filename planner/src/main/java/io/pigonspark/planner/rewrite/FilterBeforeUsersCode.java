package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Rebuild;
import io.pigonspark.planner.plan.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Tests the fields that a FOREACH only passes on before it calls the user's functions. Catalyst moves nothing past
 * those. Pig does, so scripts count on it to keep a function from rows that a later FILTER drops.
 */
final class FilterBeforeUsersCode implements Rule {
    @Override
    public Optional<Relation> rewrite(Relation node, Predicate<Relation> isShared) {
        if (!(node instanceof Relation.Filter filter)) {
            return Optional.empty();
        }
        Relation rows = filter.input();
        List<Expression> left = new ArrayList<>();
        List<Expression> conjuncts = Expressions.conjuncts(filter.condition());
        for (Expression conjunct : conjuncts) {
            Optional<Relation> moved = Expressions.isRepeatable(Expressions.parts(conjunct))
                    ? moved(filter.origin(), conjunct, rows, isShared)
                    : Optional.empty();
            rows = moved.orElse(rows);
            if (moved.isEmpty()) {
                left.add(conjunct);
            }
        }
        if (left.size() == conjuncts.size()) {
            return Optional.empty();
        }
        for (Expression conjunct : left) {
            rows = new Relation.Filter(filter.origin(), rows, conjunct);
        }
        return Optional.of(rows);
    }

    /** The rows with the condition beneath the deepest call that it can pass, if there is one. */
    private static Optional<Relation> moved(
            Origin origin, Expression condition, Relation rows, Predicate<Relation> isShared) {
        if (isShared.test(rows)) {
            return Optional.empty();
        }
        return beneath(rows, condition).flatMap(lower -> {
            Relation input = rows.inputs().get(0);
            return moved(origin, lower, input, isShared)
                    .or(() -> Expressions.callsUsers(Expressions.parts(rows))
                            ? Optional.of(new Relation.Filter(origin, input, lower))
                            : Optional.empty())
                    .map(filtered -> new Rebuild(unfiltered -> filtered, UnaryOperator.identity()).of(rows));
        });
    }

    /** The condition over a node's input, if the node passes on all that it reads. */
    private static Optional<Expression> beneath(Relation node, Expression condition) {
        if (!(node instanceof Relation.Project || node instanceof Relation.Explode)) {
            return Optional.empty();
        }
        AtomicBoolean computed = new AtomicBoolean();
        Expression lower = Expressions.replace(condition, part -> {
            if (!(part instanceof Expression.Column column)) {
                return Optional.empty();
            }
            Expression source =
                    node instanceof Relation.Project project ? project.columns().get(column.index()) : column;
            computed.compareAndSet(
                    false,
                    !(source instanceof Expression.Column)
                            || (node instanceof Relation.Explode explode && explode.column() == column.index()));
            return Optional.of(source);
        });
        return computed.get() ? Optional.empty() : Optional.of(lower);
    }
}

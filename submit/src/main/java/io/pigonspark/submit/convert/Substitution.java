package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.rewrite.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Merges the projections that the planner makes of one statement, so that each prints as one {@code select}. */
final class Substitution implements Rule {
    /** An expression over some columns, as one over what those are computed from. */
    static Expression of(Expression expression, List<Expression> columns) {
        return simplified(Expressions.replace(
                expression,
                part -> part instanceof Expression.Column column
                        ? Optional.of(columns.get(column.index()))
                        : Optional.empty()));
    }

    /** A field of a tuple that is made in place is that field's own expression. */
    static Expression simplified(Expression expression) {
        return Expressions.replace(
                expression,
                part -> part instanceof Expression.Member member
                                && member.tuple() instanceof Expression.Apply made
                                && made.operation() == Operation.MAKE_TUPLE
                                && Expressions.isRepeatable(Expressions.parts(made))
                        ? Optional.of(Rows.member(made, member.index()))
                                .filter(field -> !(field instanceof Expression.Member same
                                        && same.tuple().equals(made)))
                                .map(Substitution::simplified)
                        : Optional.empty());
    }

    @Override
    public Optional<Relation> rewrite(Relation node, Predicate<Relation> isShared) {
        if (!(node instanceof Relation.Project outer
                && outer.input() instanceof Relation.Project inner
                && inner.origin().equals(outer.origin())
                && !isShared.test(inner))) {
            return Optional.empty();
        }
        int[] reads = new int[inner.columns().size()];
        outer.columns()
                .forEach(column -> Expressions.replace(column, part -> {
                    if (part instanceof Expression.Column read) {
                        reads[read.index()]++;
                    }
                    return Optional.empty();
                }));
        boolean repeatsWork = IntStream.range(0, reads.length)
                .anyMatch(i -> reads[i] > 1 && !isCheap(inner.columns().get(i)));
        return repeatsWork
                ? Optional.empty()
                : Optional.of(new Relation.Project(
                        outer.origin(),
                        inner.input(),
                        outer.columns().stream()
                                .map(column -> of(column, inner.columns()))
                                .toList(),
                        outer.schema()));
    }

    private static boolean isCheap(Expression expression) {
        return Expressions.parts(expression).stream()
                .allMatch(part -> part instanceof Expression.Column
                        || part instanceof Expression.Member
                        || part instanceof Expression.Constant
                        || (part instanceof Expression.Apply made && made.operation() == Operation.MAKE_TUPLE));
    }
}

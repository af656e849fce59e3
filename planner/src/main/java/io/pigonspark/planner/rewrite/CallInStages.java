package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Rebuild;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Has an Algebraic function run by its stages wherever Pig would use a combiner, though we may then use none. Some
 * functions, such as BuildBloom, work in no other way.
 */
final class CallInStages implements Rule {
    @Override
    public Optional<Relation> rewrite(Relation node, Predicate<Relation> isShared) {
        return node instanceof Relation.Project project
                        && Expressions.callsUsers(Expressions.parts(project))
                        && hasWholeGroups(project.input())
                        && project.columns().stream().allMatch(CallInStages::isAlgebraic)
                ? Optional.of(new Rebuild(UnaryOperator.identity(), CallInStages::staged).of(project))
                : Optional.empty();
    }

    /** Pig moves a FILTER of the key before the GROUP, and sees past a LIMIT. */
    private static boolean hasWholeGroups(Relation rows) {
        if (rows instanceof Relation.Limit
                || (rows instanceof Relation.Filter filter && !readsBag(filter.condition()))) {
            return hasWholeGroups(rows.inputs().get(0));
        }
        return rows instanceof Relation.Group group && group.sides().size() == 1;
    }

    /** Whether the bag is read only by aggregates, after nothing but a choice of fields or a DISTINCT. */
    private static boolean isAlgebraic(Expression column) {
        return !readsBag(Expressions.replace(
                column, part -> aggregate(part).map(fold -> Expression.nullOf(fold.type()))));
    }

    private static Optional<Expression.Fold> aggregate(Expression part) {
        return part instanceof Expression.Fold fold
                        && isBag(fold.bag())
                        && (fold.function() != null
                                ? fold.function().stages().isPresent()
                                : fold.reduction() != Reduction.COLLECT)
                        && fold.operators().stream()
                                .allMatch(step -> step instanceof Relation.Project || step instanceof Relation.Distinct)
                ? Optional.of(fold)
                : Optional.empty();
    }

    private static boolean readsBag(Expression expression) {
        return Expressions.readsRow(Expressions.replace(
                expression,
                part -> part instanceof Expression.Column && !isBag(part)
                        ? Optional.of(Expression.nullOf(part.type()))
                        : Optional.empty()));
    }

    private static boolean isBag(Expression part) {
        return part instanceof Expression.Column column && column.index() > 0;
    }

    private static Expression staged(Expression column) {
        return Expressions.replace(
                column,
                part -> aggregate(part)
                        .flatMap(fold -> Optional.ofNullable(fold.function())
                                .flatMap(Expression.BagFunction::stages)
                                .map(stages -> new Expression.Fold(
                                        fold.rows(), Reduction.CALL, stages.whole(), fold.keepsNull(), fold.type()))));
    }
}

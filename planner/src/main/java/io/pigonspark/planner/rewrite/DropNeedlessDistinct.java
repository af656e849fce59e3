package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Relation;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A DISTINCT of a UNION removes the duplicates that those of its inputs would, with one shuffle for all. */
final class DropNeedlessDistinct implements Rule {
    @Override
    public Optional<Relation> rewrite(Relation node, Predicate<Relation> isShared) {
        return node instanceof Relation.Distinct distinct
                ? withDuplicates(distinct.input(), isShared)
                        .map(input -> new Relation.Distinct(distinct.origin(), input))
                : Optional.empty();
    }

    private static Optional<Relation> withDuplicates(Relation rows, Predicate<Relation> isShared) {
        if (isShared.test(rows)) {
            return Optional.empty();
        }
        if (rows instanceof Relation.Distinct distinct) {
            return Optional.of(distinct.input());
        }
        if (rows instanceof Relation.Project project
                && project.columns().stream().allMatch(Expression.Column.class::isInstance)) {
            return withDuplicates(project.input(), isShared)
                    .map(input -> new Relation.Project(project.origin(), input, project.columns(), project.schema()));
        }
        if (!(rows instanceof Relation.Union union)) {
            return Optional.empty();
        }
        List<Optional<Relation>> inputs = union.inputs().stream()
                .map(input -> withDuplicates(input, isShared))
                .toList();
        return inputs.stream().allMatch(Optional::isEmpty)
                ? Optional.empty()
                : Optional.of(new Relation.Union(
                        union.origin(),
                        IntStream.range(0, inputs.size())
                                .mapToObj(
                                        i -> inputs.get(i).orElse(union.inputs().get(i)))
                                .toList()));
    }
}

package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Origin;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Repeatability;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.program.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What Catalyst would do to the sorts and aggregates that it cannot see. A step that is shared lies behind a Keep, and stays. */
final class Reshaping {
    private Reshaping() {}

    /** The same rows, less a last sort of which nothing since can have taken notice. */
    static Step unsorted(Step step) {
        if (step instanceof Step.Select select
                && select.computed().values().stream().allMatch(Reshaping::isPure)) {
            Step input = unsorted(select.input());
            return isSame(input, select.input()) ? step : new Step.Select(select.origin(), input, select.computed());
        }
        if (step instanceof Step.Filter filter && isPure(filter.condition())) {
            Step input = unsorted(filter.input());
            return isSame(input, filter.input()) ? step : new Step.Filter(filter.origin(), input, filter.condition());
        }
        return step instanceof Step.Sort sort ? sort.input() : step;
    }

    /** A filter, beneath the shuffle before it if it reads nothing that the shuffle makes. */
    static Step filtered(Origin origin, Step step, Formula condition) {
        List<Slot> reads = condition.flattened().stream()
                .filter(Slot.class::isInstance)
                .map(Slot.class::cast)
                .toList();
        return beneathShuffle(step, reads, input -> filtered(origin, input, condition))
                .filter(moved -> isPure(condition))
                .orElseGet(() -> new Step.Filter(origin, step, condition));
    }

    private static Optional<Step> beneathShuffle(Step step, List<Slot> reads, UnaryOperator<Step> filter) {
        if (step instanceof Step.Select select
                && reads.stream().noneMatch(select.computed()::containsKey)
                && select.computed().values().stream().allMatch(Reshaping::isPure)) {
            return beneathShuffle(select.input(), reads, filter)
                    .map(input -> new Step.Select(select.origin(), input, select.computed()));
        }
        if (step instanceof Step.Sort sort) {
            return Optional.of(new Step.Sort(sort.origin(), filter.apply(sort.input()), sort.keys()));
        }
        if (step instanceof Step.Distinct distinct && distinct.keys().containsAll(reads)) {
            return Optional.of(new Step.Distinct(distinct.origin(), filter.apply(distinct.input()), distinct.keys()));
        }
        if (step instanceof Step.Aggregate group && group.keys().containsAll(reads)) {
            return Optional.of(new Step.Aggregate(
                    group.origin(), filter.apply(group.input()), group.keys(), group.merges(), group.partial()));
        }
        return Optional.empty();
    }

    static boolean isPure(Formula formula) {
        return Repeatability.of(formula)
                && formula.flattened().stream()
                        .noneMatch(part ->
                                part instanceof Formula.Native call && call.function() == SparkFunction.ROW_POSITION);
    }

    @SuppressWarnings("ReferenceEquality") // Steps are tracked by identity.
    private static boolean isSame(Step a, Step b) {
        return a == b;
    }
}

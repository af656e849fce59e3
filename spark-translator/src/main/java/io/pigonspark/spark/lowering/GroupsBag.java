package io.pigonspark.spark.lowering;

import io.pigonspark.spark.nested.BagsAside;
import io.pigonspark.spark.nested.StreamGroups;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.program.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A column that is a group's bag, and has been only in that group's task since. It may be too large for any row.
 *
 * @param since the steps after the group's, the first of which claims its bags
 */
record GroupsBag(Slot slot, Step.PerPartition group, List<Step> since, Formula.KernelCall claim) {
    static Optional<GroupsBag> find(Step last, Slot slot) {
        List<Step> since = new ArrayList<>();
        for (Step step = last; ; ) {
            since.add(0, step);
            if (step instanceof Step.Select select) {
                if (select.computed().containsKey(slot)) {
                    return select.computed().get(slot) instanceof Formula.KernelCall call
                                    && call.kernel() instanceof BagsAside.Claim
                                    && select.input() instanceof Step.PerPartition group
                            ? Optional.of(new GroupsBag(slot, group, since, call))
                            : Optional.empty();
                }
                step = select.input();
            } else if (step instanceof Step.Filter filter) {
                step = filter.input();
            } else if (step instanceof Step.Explode explode) {
                step = explode.input();
            } else {
                return Optional.empty();
            }
        }
    }

    BagsAside.Claim kernel() {
        return (BagsAside.Claim) claim.kernel();
    }

    /** The column that has the bag unless it has been set aside. */
    Slot inRow() {
        return (Slot) claim.arguments().get(0);
    }

    Slot ticket() {
        return (Slot) claim.arguments().get(1);
    }

    /** For a FLATTEN: the steps again, with a row for each piece of a large bag, unless anything could tell. */
    Optional<Step> inPieces() {
        boolean isNoticed = since.stream()
                .flatMap(step -> step instanceof Step.Select select
                        ? select.computed().values().stream()
                        : Stream.of(
                                step instanceof Step.Filter filter
                                        ? filter.condition()
                                        : ((Step.Explode) step).array()))
                .anyMatch(formula ->
                        !Reshaping.isPure(formula) || formula.flattened().contains(slot));
        return isNoticed
                ? Optional.empty()
                : Optional.of(over(group.input(), ((StreamGroups) group.operator()).inPieces(kernel().result())));
    }

    /** The steps again, from another input or operator on. */
    Step over(Step input, PartitionOperator operator) {
        Step last = new Step.PerPartition(group.origin(), input, group.reads(), group.outputs(), operator);
        for (Step step : since) {
            last = step instanceof Step.Select select
                    ? new Step.Select(step.origin(), last, select.computed())
                    : step instanceof Step.Explode explode
                            ? new Step.Explode(step.origin(), last, explode.array(), explode.member())
                            : new Step.Filter(step.origin(), last, ((Step.Filter) step).condition());
        }
        return last;
    }
}

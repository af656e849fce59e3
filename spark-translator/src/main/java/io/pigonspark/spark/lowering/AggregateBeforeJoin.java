package io.pigonspark.spark.lowering;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.spark.kernel.Arithmetic;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;

/**
 * Combines one side of an inner join before it is shuffled, where that side has all that an aggregate sums up. The join
 * repeats a combined row just as it would have repeated each of its rows.
 */
final class AggregateBeforeJoin {
    private final Step.Aggregate aggregate;
    /** The steps between the two, the last one first. */
    private final List<Step.Select> selects = new ArrayList<>();

    private AggregateBeforeJoin(Step.Aggregate aggregate) {
        this.aggregate = aggregate;
    }

    /** {@code others} are the columns that are read besides the merged ones. */
    static Step ifPossible(Step.Aggregate aggregate, List<Slot> others) {
        AggregateBeforeJoin rewrite = new AggregateBeforeJoin(aggregate);
        Step below = aggregate.input();
        while (below instanceof Step.Select select
                && select.computed().values().stream().allMatch(Reshaping::isPure)) {
            rewrite.selects.add(select);
            below = select.input();
        }
        if (!(below instanceof Step.Join join)
                || join.preserved() != Operator.JoinSide.NEITHER
                || join.broadcastsRight()
                || join.left().keys().isEmpty()) {
            return aggregate;
        }
        return rewrite.combined(join.left(), others)
                .map(left -> rewrite.over(join, left, join.right()))
                .or(() -> rewrite.combined(join.right(), others).map(right -> rewrite.over(join, join.left(), right)))
                .orElse(aggregate);
    }

    private Optional<Step.Side> combined(Step.Side side, List<Slot> others) {
        List<Slot> merged = List.copyOf(aggregate.merges().keySet());
        if (!formulasOf(merged).stream().allMatch(part -> canMoveTo(side, part))) {
            return Optional.empty();
        }
        Step rows = side.step();
        for (int i = selects.size() - 1; i >= 0; i--) {
            rows = new Step.Select(selects.get(i).origin(), rows, selects.get(i).computed());
        }
        List<Slot> keys = Stream.concat(
                        side.keys().stream(),
                        formulasOf(others).stream()
                                .filter(side.columns()::contains)
                                .map(Slot.class::cast))
                .distinct()
                .toList();
        // As a key -0.0 is 0.0, but what is computed from it after the join can tell them apart.
        if (keys.stream().map(Slot::type).anyMatch(Set.of(DataTypes.FloatType, DataTypes.DoubleType)::contains)) {
            return Optional.empty();
        }
        return Optional.of(new Step.Side(
                new Step.Aggregate(aggregate.origin(), rows, keys, aggregate.merges(), true),
                Stream.concat(side.columns().stream(), merged.stream()).collect(Collectors.toSet()),
                side.keys()));
    }

    /** All the parts of the formulas that lead from the join's columns to these. */
    private Set<Formula> formulasOf(List<Slot> slots) {
        Set<Formula> parts = new LinkedHashSet<>(slots);
        for (Step.Select select : selects) {
            select.computed().forEach((slot, formula) -> {
                if (parts.remove(slot)) {
                    parts.addAll(formula.flattened());
                }
            });
        }
        return parts;
    }

    /** A formula that can fail, or that counts what it loses, must not see the rows that the join drops. */
    private static boolean canMoveTo(Step.Side side, Formula part) {
        if (part instanceof Slot slot) {
            return side.columns().contains(slot);
        }
        return part instanceof Formula.KernelCall call
                ? call.kernel() instanceof Arithmetic.ToSortable
                : !(part instanceof Formula.OverBag);
    }

    private Step over(Step.Join join, Step.Side left, Step.Side right) {
        Step rows = new Step.Join(join.origin(), left, right, join.preserved(), false);
        for (int i = selects.size() - 1; i >= 0; i--) {
            Map<Slot, Formula> computed = new LinkedHashMap<>(selects.get(i).computed());
            computed.keySet().removeAll(aggregate.merges().keySet());
            rows = new Step.Select(selects.get(i).origin(), rows, computed);
        }
        return new Step.Aggregate(aggregate.origin(), rows, aggregate.keys(), aggregate.merges(), false);
    }
}

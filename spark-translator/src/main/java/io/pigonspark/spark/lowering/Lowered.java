package io.pigonspark.spark.lowering;

import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A relation as a step, with the slot that holds each of its columns.
 *
 * @param positions for the rows of a LOAD without a schema, a plain column for any {@code $n}
 * @param shuffled whether Pig would have these rows in reducers
 * @param costly whether computing the rows twice would repeat a shuffle, or could give other rows
 */
public record Lowered(
        Step step,
        List<Slot> columns,
        @Nullable IntFunction<Slot> positions,
        Ordering ordering,
        boolean shuffled,
        boolean costly) {
    static Lowered source(Step step, List<Slot> columns, @Nullable IntFunction<Slot> positions) {
        return new Lowered(step, columns, positions, Ordering.NONE, false, false);
    }

    static Lowered shuffle(Step step, List<Slot> columns, Ordering ordering) {
        return new Lowered(step, columns, null, ordering, true, true);
    }

    Lowered then(Step next) {
        return new Lowered(next, columns, positions, ordering, shuffled, costly);
    }

    Lowered with(List<Slot> others) {
        // The positions describe the loaded row, which an open relation has as its one column.
        return new Lowered(step, others, others.equals(columns) ? positions : null, ordering, shuffled, costly);
    }

    Lowered at(@Nullable IntFunction<Slot> others) {
        return new Lowered(step, columns, others, ordering, shuffled, costly);
    }

    Lowered ordered(Ordering order) {
        return new Lowered(step, columns, positions, order, shuffled, costly);
    }

    Lowered inReducers() {
        return new Lowered(step, columns, positions, ordering, true, true);
    }

    Lowered costly(boolean isCostly) {
        return new Lowered(step, columns, positions, ordering, shuffled, isCostly);
    }
}

package io.pigonspark.spark.nested;

import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.Type;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * The general evaluator of nested blocks. Rows are pushed through it one at a time, so it serves a bag that is an array
 * and one that streams by alike, and several evaluators can share one pass over a group.
 */
public record BagEvaluator(List<Stage> stages, Reduction reduction, int column, Type input) implements Serializable {
    public Run open() {
        return new Run(this);
    }

    /** An evaluator at work in one task. */
    public static final class Run {
        private final Reducer reducer;
        private final RowSink head;

        private Run(BagEvaluator evaluator) {
            Reducer last = Reducer.of(evaluator.reduction, evaluator.column, evaluator.input);
            RowSink sink = new RowSink() {
                @Override
                public void accept(InternalRow row) {
                    last.add(row);
                }

                @Override
                public void end() {}
            };
            for (int i = evaluator.stages.size() - 1; i >= 0; i--) {
                sink = evaluator.stages.get(i).into(sink);
            }
            this.reducer = last;
            this.head = sink;
        }

        public void add(InternalRow row) {
            head.accept(row);
        }

        /** Ends a bag, and gives its result. */
        public @Nullable Object finish() {
            head.end();
            return reducer.take();
        }
    }
}

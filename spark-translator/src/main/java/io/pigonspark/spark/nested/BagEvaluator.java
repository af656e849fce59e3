package io.pigonspark.spark.nested;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * The general evaluator of nested blocks. Rows are pushed through it one at a time, so it serves a bag that is an array
 * and one that streams by alike, and several evaluators can share one pass over a group.
 */
public record BagEvaluator(List<Stage> stages, Reducer.Factory reducer) implements Serializable {
    public Run open() {
        return new Run(this);
    }

    /** An evaluator at work in one task. */
    public static final class Run {
        private final Reducer reducer;
        private final RowSink head;

        private Run(BagEvaluator evaluator) {
            Reducer last = evaluator.reducer.open();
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

        public @Nullable Object ofNull() {
            return reducer.ofNull();
        }

        /** Ends a bag, and gives its result, which may be a {@link LargeBag}. */
        public @Nullable Object finish() {
            head.end();
            return reducer.take();
        }
    }
}

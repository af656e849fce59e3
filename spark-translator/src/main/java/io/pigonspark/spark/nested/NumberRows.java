package io.pigonspark.spark.nested;

import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.rows.RowOrder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * RANK: adds a long after the columns. One pass counts each partition, so that a second can number them side by side.
 * Rows with equal keys are next to each other, and in one partition.
 *
 * @param keyTypes the types of the key forms that a row begins with; with none, every row has its own number
 */
public record NumberRows(List<DataType> keyTypes, boolean dense) implements PartitionOperator, Serializable {
    @Override
    public UnaryOperator<JavaRDD<InternalRow>> prepare(Function<NestedProgram, BagEvaluator> compiler, CallSite site) {
        return rows -> {
            List<Long> counts =
                    rows.mapPartitions(part -> List.of(count(part)).iterator()).collect();
            long[] before = new long[counts.size() + 1];
            Arrays.setAll(before, i -> i == 0 ? 0 : before[i - 1] + counts.get(i - 1));
            return rows.mapPartitionsWithIndex((index, part) -> new Numbering(part, before[index]), true);
        };
    }

    @Override
    public boolean readsTwice() {
        return true;
    }

    private long count(Iterator<InternalRow> rows) {
        Numbering numbering = new Numbering(rows, 0);
        numbering.forEachRemaining(row -> {});
        return numbering.used;
    }

    private final class Numbering implements Iterator<InternalRow> {
        private final Iterator<InternalRow> rows;
        private final RowOrder keys = RowOrder.of(RowOrder.leading(keyTypes));
        private final InternalRow rank = new GenericInternalRow(1);
        private final JoinedRow numbered = new JoinedRow();
        private @Nullable UnsafeRow previous;

        /** The numbers given out or skipped. */
        private long used;

        Numbering(Iterator<InternalRow> rows, long before) {
            this.rows = rows;
            this.used = before;
        }

        @Override
        public boolean hasNext() {
            return rows.hasNext();
        }

        @Override
        public InternalRow next() {
            UnsafeRow row = (UnsafeRow) rows.next();
            if (previous == null || !keys.same(previous, row)) {
                previous = keyTypes.isEmpty() ? null : row.copy();
                rank.setLong(0, ++used);
            } else if (!dense) {
                used++;
            }
            return numbered.apply(row, rank);
        }
    }
}

package io.pigonspark.spark.nested;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.rows.RowOrder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * RANK: adds a long after the columns. One pass counts each partition, so that a second can number them side by side.
 * Rows with equal keys are next to each other, and can reach over several partitions.
 *
 * @param keyTypes the types of the key forms that a row begins with; with none, every row has its own number
 */
public record NumberRows(List<DataType> keyTypes, boolean dense) implements PartitionOperator, Serializable {
    @Override
    public UnaryOperator<JavaRDD<InternalRow>> prepare(Function<NestedProgram, BagEvaluator> compiler, CallSite site) {
        return rows -> {
            List<Place> starts = new ArrayList<>(List.of(Place.FIRST));
            for (Count count :
                    rows.mapPartitions(part -> List.of(count(part)).iterator()).collect()) {
                starts.add(after(starts.get(starts.size() - 1), count));
            }
            Broadcast<Place[]> places =
                    JavaSparkContext.fromSparkContext(rows.context()).broadcast(starts.toArray(Place[]::new));
            return rows.mapPartitionsWithIndex((index, part) -> new Numbering(part, places.value()[index]), true);
        };
    }

    @Override
    public boolean readsTwice() {
        return true;
    }

    /** The numbers given out or skipped so far, and the last row with its rank. */
    @DefaultSerializer(JavaSerializer.class)
    private record Place(long used, long rank, @Nullable UnsafeRow previous) implements Serializable {
        static final Place FIRST = new Place(0, 0, null);
    }

    /** A partition, numbered as if it were the first. */
    @DefaultSerializer(JavaSerializer.class)
    private record Count(@Nullable UnsafeRow first, Place end) implements Serializable {}

    private Count count(Iterator<InternalRow> rows) {
        Numbering numbering = new Numbering(rows, Place.FIRST);
        UnsafeRow first = null;
        while (numbering.hasNext()) {
            numbering.next();
            first = first == null ? numbering.previous : first;
        }
        return new Count(first, new Place(numbering.used, numbering.rank.getLong(0), numbering.previous));
    }

    private Place after(Place start, Count count) {
        if (count.end.used == 0) {
            return start;
        }
        boolean ties = start.previous != null
                && count.first != null
                && RowOrder.of(RowOrder.leading(keyTypes)).same(start.previous, count.first);
        long before = ties && dense ? start.used - 1 : start.used;
        return new Place(
                before + count.end.used,
                ties && count.end.rank == 1 ? start.rank : before + count.end.rank,
                count.end.previous);
    }

    private final class Numbering implements Iterator<InternalRow> {
        private final Iterator<InternalRow> rows;
        private final RowOrder keys = RowOrder.of(RowOrder.leading(keyTypes));
        private final InternalRow rank = new GenericInternalRow(1);
        private final JoinedRow numbered = new JoinedRow();
        private @Nullable UnsafeRow previous;

        private long used;

        Numbering(Iterator<InternalRow> rows, Place start) {
            this.rows = rows;
            this.used = start.used;
            this.previous = start.previous;
            rank.setLong(0, start.rank);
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

package io.pigonspark.spark.format.table;

import io.pigonspark.spark.session.Session;
import java.io.Serializable;
import java.util.Iterator;
import java.util.stream.Collectors;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.CollectionAccumulator;

/** Counts the rows that one of Spark's writers takes. A partition that is computed again counts once. */
final class CountedRows {
    private final CollectionAccumulator<Count> counts;
    private final JavaRDD<InternalRow> rows;

    private record Count(int partition, long rows) implements Serializable {}

    CountedRows(Session session, JavaRDD<InternalRow> source) {
        CollectionAccumulator<Count> counted = session.spark().sparkContext().collectionAccumulator();
        this.counts = counted;
        this.rows = source.mapPartitionsWithIndex((partition, part) -> new Counting(part, partition, counted), true);
    }

    JavaRDD<InternalRow> rows() {
        return rows;
    }

    long total() {
        return counts.value().stream()
                .collect(Collectors.toMap(Count::partition, Count::rows, Math::max))
                .values()
                .stream()
                .mapToLong(count -> count)
                .sum();
    }

    private static final class Counting implements Iterator<InternalRow> {
        private final Iterator<InternalRow> rows;
        private long count;

        Counting(Iterator<InternalRow> rows, int partition, CollectionAccumulator<Count> counts) {
            this.rows = rows;
            TaskContext.get().addTaskCompletionListener(task -> {
                counts.add(new Count(partition, count));
            });
        }

        @Override
        public boolean hasNext() {
            return rows.hasNext();
        }

        @Override
        public InternalRow next() {
            count++;
            return rows.next();
        }
    }
}

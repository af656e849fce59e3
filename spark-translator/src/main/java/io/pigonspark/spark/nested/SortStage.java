package io.pigonspark.spark.nested;

import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** A nested ORDER. Where a LIMIT follows, it holds only the rows that are wanted. */
public record SortStage(List<Key> keys, long wanted) implements Stage {
    /** A column in its key form. */
    public record Key(int column, DataType type, boolean ascending) implements Serializable {
        Comparator<InternalRow> order() {
            Comparator<Object> values = Comparator.nullsFirst(Values.order(type));
            Comparator<InternalRow> rows =
                    (a, b) -> values.compare(Values.get(a, column, type), Values.get(b, column, type));
            return ascending ? rows : rows.reversed();
        }
    }

    /** A row is copied only once it is known to stay. */
    private static final class Held {
        InternalRow row;

        Held(InternalRow row) {
            this.row = row;
        }
    }

    @Override
    public RowSink into(RowSink next) {
        Comparator<InternalRow> rowOrder =
                keys.stream().map(Key::order).reduce(Comparator::thenComparing).orElseThrow();
        Comparator<Held> order = (a, b) -> rowOrder.compare(a.row, b.row);
        // Pig keeps the first rows in just such a heap, so the same ones win a tie.
        Queue<Held> rows = wanted == Long.MAX_VALUE ? new ArrayDeque<>() : new PriorityQueue<>(order.reversed());
        return new RowSink() {
            @Override
            public void accept(InternalRow row) {
                Held held = new Held(row);
                rows.add(held);
                if (rows.size() <= wanted || rows.poll() != held) {
                    held.row = row.copy();
                }
            }

            @Override
            public void end() {
                Held[] sorted = rows.toArray(Held[]::new);
                rows.clear();
                Arrays.sort(sorted, order);
                for (Held held : sorted) {
                    next.accept(held.row);
                }
                next.end();
            }
        };
    }
}

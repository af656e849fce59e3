package io.pigonspark.spark.nested;

import io.pigonspark.spark.rows.MemoryShare;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.rows.RowSorter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** A nested ORDER. Where a small LIMIT follows, it holds only the rows that are wanted. */
public record SortStage(int width, RowOrder order, long wanted) implements Stage {
    /** Beyond this the rows are sorted whole, which can spill. */
    private static final long MOST_IN_HEAP = 100_000;

    /** A row is copied only once it is known to stay. */
    private static final class Held {
        UnsafeRow row;
        final long word;

        Held(UnsafeRow row, long word) {
            this.row = row;
            this.word = word;
        }
    }

    @Override
    public RowSink into(RowSink next) {
        return wanted <= MOST_IN_HEAP ? first(next) : all(Stage.limit(wanted).into(next));
    }

    private RowSink all(RowSink next) {
        RowSorter sorter = new RowSorter(width, order, MemoryShare.nested());
        return new RowSink() {
            @Override
            public void accept(InternalRow row) {
                sorter.add((UnsafeRow) row);
            }

            @Override
            public void end() {
                sorter.sorted().forEachRemaining(next::accept);
                next.end();
            }
        };
    }

    private RowSink first(RowSink next) {
        Comparator<Held> ascending =
                (a, b) -> a.word != b.word ? Long.compareUnsigned(a.word, b.word) : order.compare(a.row, b.row);
        // Pig keeps the first rows in just such a heap, so the same ones win a tie.
        Queue<Held> rows = new PriorityQueue<>(ascending.reversed());
        return new RowSink() {
            @Override
            public void accept(InternalRow row) {
                Held held = new Held((UnsafeRow) row, order.firstWord((UnsafeRow) row));
                rows.add(held);
                if (rows.size() <= wanted || rows.poll() != held) {
                    held.row = held.row.copy();
                }
            }

            @Override
            public void end() {
                Held[] sorted = rows.toArray(Held[]::new);
                rows.clear();
                Arrays.sort(sorted, ascending);
                for (Held held : sorted) {
                    next.accept(held.row);
                }
                next.end();
            }
        };
    }
}

package io.pigonspark.spark.rows;

import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;

/**
 * Merges the rows of each key into one of the same columns, so that its own output can be merged again. A column with no
 * merge keeps its first value.
 */
public record Combiner(List<DataType> types, List<RowOrder.Key> keys, List<Integer> sums, List<Extreme> extremes)
        implements Serializable {
    /** A table beyond this outgrows the processor's caches, and saves a shuffle little more. */
    private static final long PARTIAL_BYTES = 32L << 20;

    private static final int TRIAL_ROWS = 1 << 16;
    private static final int UNTRIED_ROWS = 1 << 20;
    private static final double USELESS = 0.9;

    /** Takes some columns from the row that comes first by one of them, and is not null there. */
    public record Extreme(RowOrder.Key by, List<Integer> columns) implements Serializable {}

    /** Merges as many rows as is worth it, with little memory. */
    public Iterator<UnsafeRow> partly(Iterator<UnsafeRow> rows) {
        return new Batches(this, rows, MemoryShare.upTo(PARTIAL_BYTES), true);
    }

    /** Gives exactly one row for each key. */
    public Iterator<UnsafeRow> wholly(Iterator<UnsafeRow> rows) {
        return wholly(rows, MemoryShare::whole);
    }

    Iterator<UnsafeRow> wholly(Iterator<UnsafeRow> rows, Supplier<MemoryShare> memory) {
        Batches batches = new Batches(this, rows, memory.get(), false);
        if (!batches.hasNext() || batches.waiting.isEmpty()) {
            return batches;
        }
        // Among sorted rows a new key, at which alone a batch ends, comes after all rows of the keys before it.
        RowSorter sorter = new RowSorter(types.size(), RowOrder.grouping(keys), memory.get());
        return batches.restart(sorter.addAll(batches).sorted());
    }

    /** Fills a table until it refuses a key, gives its rows, and begins again. */
    private static final class Batches implements Iterator<UnsafeRow> {
        private final RowTable table;
        private final RowMerger merger;
        private final WaitingRows waiting;
        private final boolean mayGiveUp;
        private Iterator<UnsafeRow> input;
        private Iterator<UnsafeRow> merged = Collections.emptyIterator();

        /** The rows to pass on as they are, before the table is tried again. */
        private int untried;

        Batches(Combiner combiner, Iterator<UnsafeRow> input, MemoryShare memory, boolean mayGiveUp) {
            this.table = new RowTable(combiner.types.size(), RowOrder.of(combiner.keys), memory);
            this.merger = new RowMerger(combiner, table);
            this.waiting = new WaitingRows(combiner.types.size(), table);
            this.input = input;
            this.mayGiveUp = mayGiveUp;
        }

        Batches restart(Iterator<UnsafeRow> rows) {
            input = rows;
            return this;
        }

        @Override
        public boolean hasNext() {
            return merged.hasNext() || (untried > 0 ? input.hasNext() : fill());
        }

        @Override
        public UnsafeRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            if (merged.hasNext()) {
                return merged.next();
            }
            untried--;
            return input.next();
        }

        private boolean fill() {
            merged = Collections.emptyIterator();
            table.clear();
            waiting.drainTo(merger);
            addUpTo(TRIAL_ROWS);
            if (mayGiveUp && waiting.isEmpty() && table.size() > USELESS * TRIAL_ROWS) {
                untried = UNTRIED_ROWS;
            }
            while (untried == 0 && waiting.isEmpty() && input.hasNext()) {
                addUpTo(TRIAL_ROWS);
            }
            merged = table.rows();
            return merged.hasNext();
        }

        private void addUpTo(int count) {
            for (int added = 0; added < count && waiting.isEmpty() && input.hasNext(); ) {
                added += waiting.fill(input);
                waiting.drainTo(merger);
            }
        }
    }
}

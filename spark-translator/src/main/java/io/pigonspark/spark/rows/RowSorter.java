package io.pigonspark.spark.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Sorts any number of rows, on disk where they outgrow their memory. Rows that tie keep the order in which they came. */
public final class RowSorter {
    /** An address and a word, twice over, in arrays that are up to half empty. */
    private static final int INDEX_BYTES = 36;

    private static final int FETCHED_AHEAD = 32;
    /** Each run that is being merged has an open file and its buffers. */
    private static final int MOST_MERGED = 100;

    private final int width;
    private final RowOrder order;
    private final MemoryShare memory;
    private final RowStore store = new RowStore();
    private final RadixSort radix;
    private final List<SpilledRun> spilled = new ArrayList<>();
    private long[] words = new long[16];
    private int[] addresses = new int[16];
    private int count;

    public RowSorter(int width, RowOrder order, MemoryShare memory) {
        this.width = width;
        this.order = order;
        this.memory = memory;
        this.radix = new RadixSort(store, order, width);
    }

    public void add(UnsafeRow row) {
        if (count == 0) {
            store.clear();
        }
        if (count == words.length) {
            words = Arrays.copyOf(words, 2 * count);
            addresses = Arrays.copyOf(addresses, 2 * count);
        }
        words[count] = order.firstWord(row);
        addresses[count++] = store.add(row);
        if (!memory.covers(store.bytes() + (long) INDEX_BYTES * count)) {
            spilled.add(new SpilledRun(width, held()));
        }
    }

    public RowSorter addAll(Iterator<UnsafeRow> rows) {
        while (rows.hasNext()) {
            add(rows.next());
        }
        return this;
    }

    /** The rows since the last call, each valid until the next is asked for. Adding a row ends them all. */
    public Iterator<UnsafeRow> sorted() {
        if (spilled.isEmpty()) {
            return held();
        }
        while (spilled.size() > MOST_MERGED) {
            List<SpilledRun> runs = List.copyOf(spilled);
            spilled.clear();
            for (int first = 0; first < runs.size(); first += MOST_MERGED) {
                spilled.add(new SpilledRun(
                        width,
                        new MergedRuns(
                                order, opened(runs.subList(first, Math.min(runs.size(), first + MOST_MERGED))))));
            }
        }
        List<Iterator<UnsafeRow>> runs = new ArrayList<>(opened(spilled));
        runs.add(held());
        spilled.clear();
        return new MergedRuns(order, runs);
    }

    private static List<Iterator<UnsafeRow>> opened(List<SpilledRun> runs) {
        return runs.stream().map(run -> run.read(true)).toList();
    }

    private Iterator<UnsafeRow> held() {
        radix.sort(words, addresses, count);
        Held rows = new Held(count);
        count = 0;
        return rows;
    }

    private final class Held implements Iterator<UnsafeRow> {
        private final UnsafeRow row = new UnsafeRow(width);
        private final int end;
        private int next;

        Held(int end) {
            this.end = end;
        }

        @Override
        public boolean hasNext() {
            return next < end;
        }

        @Override
        public UnsafeRow next() {
            if (next % FETCHED_AHEAD == 0) {
                // The processor overlaps these misses of its cache, where it would wait for each row in turn.
                for (int i = next; i < Math.min(end, next + FETCHED_AHEAD); i++) {
                    words[i] = store.fetch(addresses[i]);
                }
            }
            return store.point(row, addresses[next++]);
        }
    }
}

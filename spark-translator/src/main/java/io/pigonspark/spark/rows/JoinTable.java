package io.pigonspark.spark.rows;

import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** The rows of a join's smaller side, as many as fit in its memory, found by their keys. */
final class JoinTable {
    static final int NONE = -1;
    /** A row's address, hash and link, in arrays that are up to half empty, and its part of the buckets. */
    private static final int INDEX_BYTES = 32;

    private final RowOrder keys;
    private final MemoryShare memory;
    private final RowStore store = new RowStore();
    private final UnsafeRow held;
    /** A hash above an address. */
    private long[] entries = new long[16];

    private int[] links = {};
    private int[] buckets = {};
    private int size;

    JoinTable(int width, RowOrder keys, MemoryShare memory) {
        this.keys = keys;
        this.memory = memory;
        this.held = new UnsafeRow(width);
    }

    /** Replaces the rows with the next ones. */
    void fill(Iterator<UnsafeRow> rows) {
        store.clear();
        for (size = 0;
                (size == 0 || memory.covers(store.bytes() + (long) INDEX_BYTES * size)) && rows.hasNext();
                size++) {
            entries = size == entries.length ? Arrays.copyOf(entries, 2 * size) : entries;
            UnsafeRow row = rows.next();
            entries[size] = (keys.hash(row) << Integer.SIZE) | store.add(row);
        }
        links = new int[size];
        buckets = new int[2 * Integer.highestOneBit(size + 1)];
        Arrays.fill(buckets, NONE);
        for (int entry = size - 1; entry >= 0; entry--) {
            int bucket = hashOf(entry) & (buckets.length - 1);
            links[entry] = buckets[bucket];
            buckets[bucket] = entry;
        }
    }

    int size() {
        return size;
    }

    /** The first entry with a row's keys, or {@link #NONE}. */
    int first(UnsafeRow row) {
        int hash = (int) keys.hash(row);
        return find(buckets[hash & (buckets.length - 1)], hash, row);
    }

    int after(int entry, UnsafeRow row) {
        return find(links[entry], hashOf(entry), row);
    }

    private int find(int from, int hash, UnsafeRow row) {
        int entry = from;
        while (entry != NONE && !(hashOf(entry) == hash && keys.same(row, get(entry)))) {
            entry = links[entry];
        }
        return entry;
    }

    private int hashOf(int entry) {
        return (int) (entries[entry] >>> Integer.SIZE);
    }

    UnsafeRow get(int entry) {
        return store.point(held, (int) entries[entry]);
    }
}

package io.pigonspark.spark.rows;

import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** One row for each key, for as many keys as fit in its memory. */
public final class RowTable {
    /** What {@link #add} gives in place of an entry. */
    public static final int ADDED = -1;

    public static final int FULL = -2;

    private static final int FIRST_SLOTS = 32;
    /** An entry's part of slots that are up to three quarters empty. */
    private static final int INDEX_BYTES = 32;

    private final RowOrder keys;
    private final MemoryShare memory;
    private final RowStore store = new RowStore();
    private final UnsafeRow held;
    /** A hash above an address plus one, or 0. */
    private long[] slots = new long[FIRST_SLOTS];

    private int size;
    private boolean isFull;

    @SuppressWarnings("UnusedVariable") // The compiler would drop reads whose values go nowhere.
    private long fetched;

    public RowTable(int width, RowOrder keys, MemoryShare memory) {
        this.keys = keys;
        this.memory = memory;
        this.held = new UnsafeRow(width);
    }

    /** Copies the row in unless its key has an entry already, which is then given. An empty table is never full. */
    public int add(UnsafeRow row) {
        return add(row, hash(row));
    }

    int hash(UnsafeRow row) {
        return (int) keys.hash(row);
    }

    /** Brings the entries that these hashes most likely lead to into the processor's cache. */
    void fetch(int[] hashes, int count) {
        int mask = slots.length - 1;
        long seen = 0;
        for (int i = 0; i < count; i++) {
            seen += slots[hashes[i] & mask];
        }
        for (int i = 0; i < count && size > 0; i++) {
            seen += store.fetch(Math.max(0, (int) slots[hashes[i] & mask] - 1));
        }
        fetched = seen;
    }

    int add(UnsafeRow row, int hash) {
        int mask = slots.length - 1;
        int entry = hash & mask;
        for (; slots[entry] != 0; entry = (entry + 1) & mask) {
            if ((int) (slots[entry] >>> Integer.SIZE) == hash && keys.same(row, get(entry))) {
                return entry;
            }
        }
        // Memory can come free later, but a key that has been refused must not be taken then.
        isFull = isFull || (size > 0 && !memory.covers(store.bytes() + (long) INDEX_BYTES * size));
        if (isFull) {
            return FULL;
        }
        slots[entry] = ((long) hash << Integer.SIZE) | (store.add(row) + 1);
        if (++size > slots.length / 2) {
            grow();
        }
        return ADDED;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        int mask = slots.length - 1;
        for (long slot : old) {
            if (slot != 0) {
                int entry = (int) (slot >>> Integer.SIZE) & mask;
                while (slots[entry] != 0) {
                    entry = (entry + 1) & mask;
                }
                slots[entry] = slot;
            }
        }
    }

    /** An entry's row, whose numbers can be changed in place. */
    UnsafeRow get(int entry) {
        return store.point(held, (int) slots[entry] - 1);
    }

    void replace(int entry, UnsafeRow row) {
        int old = (int) slots[entry] - 1;
        slots[entry] += store.replace(old, row) - old;
    }

    int size() {
        return size;
    }

    /** The rows, as they lie in memory. They last until the table is cleared. */
    Iterator<UnsafeRow> rows() {
        return store.rows(held);
    }

    public void clear() {
        // A table that one large bag has grown would cost every later bag its size.
        if (slots.length > Math.max(FIRST_SLOTS, 8 * size)) {
            slots = new long[FIRST_SLOTS];
        } else {
            Arrays.fill(slots, 0);
        }
        store.clear();
        size = 0;
        isFull = false;
    }
}

package io.pigonspark.spark.rows;

import java.util.Iterator;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** A few rows on their way into a table. Looking all of them up ahead lets the processor's misses of its cache overlap. */
final class WaitingRows {
    private static final int MOST = 64;

    private final RowStore store = new RowStore();
    private final int[] addresses = new int[MOST];
    private final int[] hashes = new int[MOST];
    private final RowTable table;
    private final UnsafeRow row;
    private int count;
    private int next;

    WaitingRows(int width, RowTable table) {
        this.table = table;
        this.row = new UnsafeRow(width);
    }

    boolean isEmpty() {
        return next == count;
    }

    /** Takes more rows, once the last have gone, and gives their number. */
    int fill(Iterator<UnsafeRow> rows) {
        store.clear();
        next = 0;
        for (count = 0; count < MOST && store.bytes() < Pages.BYTES && rows.hasNext(); count++) {
            UnsafeRow given = rows.next();
            hashes[count] = table.hash(given);
            addresses[count] = store.add(given);
        }
        table.fetch(hashes, count);
        return count;
    }

    /** Merges the rows until one is refused, which goes on waiting. */
    void drainTo(RowMerger merger) {
        while (next < count && merger.add(store.point(row, addresses[next]), hashes[next])) {
            next++;
        }
    }
}

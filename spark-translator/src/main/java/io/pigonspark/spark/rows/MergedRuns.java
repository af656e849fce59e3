package io.pigonspark.spark.rows;

import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** The rows of several sorted runs, in order. Of rows that tie, those of an earlier run come first. */
final class MergedRuns implements Iterator<UnsafeRow> {
    private final RowOrder order;
    private final Queue<Head> heads;
    /** The run of the last row, which must not move on while that row is in use. */
    private @Nullable Head given;

    private record Head(UnsafeRow row, long word, Iterator<UnsafeRow> rest, int run) {}

    MergedRuns(RowOrder order, List<Iterator<UnsafeRow>> runs) {
        this.order = order;
        this.heads = new PriorityQueue<>((a, b) -> {
            int byKeys = a.word != b.word ? Long.compareUnsigned(a.word, b.word) : order.compare(a.row, b.row);
            return byKeys != 0 ? byKeys : Integer.compare(a.run, b.run);
        });
        for (int run = 0; run < runs.size(); run++) {
            advance(runs.get(run), run);
        }
    }

    private void advance(Iterator<UnsafeRow> rows, int run) {
        if (rows.hasNext()) {
            UnsafeRow row = rows.next();
            heads.add(new Head(row, order.firstWord(row), rows, run));
        }
    }

    @Override
    public boolean hasNext() {
        return !heads.isEmpty() || (given != null && given.rest.hasNext());
    }

    @Override
    public UnsafeRow next() {
        if (given != null) {
            advance(given.rest, given.run);
        }
        given = heads.remove();
        return given.row;
    }
}

package io.pigonspark.spark.rows;

import io.pigonspark.spark.value.Iterators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Rows on disk, which can be read any number of times, by one reader at a time. */
public final class SpillingRows implements Iterable<InternalRow>, AutoCloseable {
    private final List<SpilledRun> runs = new ArrayList<>();
    private long size;

    public void addAll(List<UnsafeRow> rows) {
        if (!rows.isEmpty()) {
            runs.add(new SpilledRun(rows.get(0).numFields(), rows.iterator()));
            size += rows.size();
        }
    }

    public long size() {
        return size;
    }

    @Override
    public Iterator<InternalRow> iterator() {
        return Iterators.flatMapped(runs.iterator(), run -> Iterators.mapped(run.read(false), InternalRow::copy));
    }

    @Override
    public void close() {
        runs.forEach(SpilledRun::remove);
    }
}

package io.pigonspark.spark.exchange;

import io.pigonspark.spark.rows.RowOrder;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Chooses each row's partition. Every task has a copy of its own. */
public interface Router extends Serializable {
    int partitionOf(UnsafeRow row);

    static Router byHash(RowOrder keys, int partitions) {
        return row -> (int) (((keys.hash(row) >>> Integer.SIZE) * partitions) >>> Integer.SIZE);
    }

    /** For rows without keys. A task that runs again deals them alike, in whatever order it gets them. */
    static Router byContent(int partitions) {
        return row -> Math.floorMod(row.hashCode(), partitions);
    }

    /** Null keys match nothing, so they need not all go to one task. */
    static Router forJoin(RowOrder keys, int partitions) {
        Router byKeys = byHash(keys, partitions);
        Router anywhere = byContent(partitions);
        return row -> (keys.hasNull(row) ? anywhere : byKeys).partitionOf(row);
    }

    static Router byNumberIn(int column) {
        return row -> row.getInt(column);
    }
}

package io.pigonspark.spark.exchange;

import io.pigonspark.spark.rows.RowOrder;
import java.io.Serializable;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Chooses each row's partition. Every task has a copy of its own. */
public interface Router extends Serializable {
    int partitionOf(UnsafeRow row);

    static Router byHash(RowOrder keys, int partitions) {
        return row -> (int) (((keys.hash(row) >>> Integer.SIZE) * partitions) >>> Integer.SIZE);
    }

    /** For rows without keys. Their bytes can differ when a task runs again, and they must still go where they went. */
    static Router byTask(int partitions) {
        return row -> TaskContext.getPartitionId() % partitions;
    }

    /** Null keys match nothing, so they need not all go to one task. */
    static Router forJoin(RowOrder keys, int partitions) {
        Router byKeys = byHash(keys, partitions);
        Router anywhere = byTask(partitions);
        return row -> (keys.hasNull(row) ? anywhere : byKeys).partitionOf(row);
    }

    static Router byNumberIn(int column) {
        return row -> row.getInt(column);
    }
}

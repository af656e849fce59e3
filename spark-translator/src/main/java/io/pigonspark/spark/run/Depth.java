package io.pigonspark.spark.run;

import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Tuple2;

/**
 * How much lies beneath a Dataset. Catalyst's work grows faster than a plan's height, and each task carries the plans
 * of all the steps of ours beneath it, so a long script has both cut now and then.
 *
 * @param height the steps since Catalyst last saw plain rows
 * @param generations the steps of ours since the last cut of the lineage
 */
record Depth(int height, int generations) {
    static final Depth NONE = new Depth(0, 0);

    private static final int TALLEST = 40;
    private static final int OLDEST = 6;

    Depth max(Depth other) {
        return new Depth(Math.max(height, other.height), Math.max(generations, other.generations));
    }

    Depth afterStep() {
        return new Depth(height + 1, generations);
    }

    Depth afterStepOfOurs() {
        return new Depth(0, isOld() ? 0 : generations + 1);
    }

    boolean isTall() {
        return height >= TALLEST;
    }

    boolean isOld() {
        return generations >= OLDEST;
    }

    /**
     * Moves each partition, whole and in order, through a plain shuffle. Tasks carry nothing from behind it, and unlike
     * a local checkpoint it survives the loss of an executor.
     */
    static JavaRDD<InternalRow> cutLineage(JavaRDD<InternalRow> rows) {
        return rows.mapToPair(row -> new Tuple2<>(TaskContext.getPartitionId(), row.copy()))
                .partitionBy(new HashPartitioner(rows.getNumPartitions()))
                .values();
    }
}

package io.pigonspark.spark.exchange;

import io.pigonspark.spark.rows.RowBlock;
import io.pigonspark.spark.session.SparkInternals;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** Moves rows between partitions, in blocks, through Spark's shuffle. */
public final class Shuffle {
    private final SparkInternals.BlockShuffle blocks;
    private final int width;
    private final int partitions;

    public Shuffle(JavaRDD<UnsafeRow> rows, int width, Router router, int partitions) {
        this.blocks = new SparkInternals.BlockShuffle(
                rows.mapPartitionsToPair(part -> new BlockWriter(part, router, partitions)), partitions);
        this.width = width;
        this.partitions = partitions;
    }

    /** Computes and writes the rows now, and gives the bytes of each partition. */
    public long[] write() {
        return blocks.write();
    }

    /** With {@code coalescing}, the rows are written at once. */
    public JavaRDD<UnsafeRow> read(@Nullable Coalescing coalescing) {
        return read(coalescing == null || partitions == 1 ? Coalescing.none(partitions) : coalescing.cuts(write()));
    }

    /** The rows, in a task for each run of partitions. A shuffle is read in one way only. */
    public JavaRDD<UnsafeRow> read(int[] cuts) {
        int columns = width;
        return blocks.read(cuts).mapPartitions(part -> RowBlock.rows(columns, part, block -> block));
    }
}

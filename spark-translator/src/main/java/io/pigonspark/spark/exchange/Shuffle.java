package io.pigonspark.spark.exchange;
import org.jspecify.annotations.Nullable;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.api.java.JavaRDD;
import io.pigonspark.spark.rows.RowBlock;
import java.util.Arrays;
import io.pigonspark.spark.session.SparkInternals;

/** Moves rows between partitions, in blocks, through Spark's shuffle. */
public final class Shuffle {
    private static final long LEAST_TASK_BYTES = 1L << 20;

    private Shuffle() {}

    /** How neighbouring partitions are joined once their sizes are known: into whole waves of tasks, of up to a size. */
    public record Coalescing(int cores, long taskBytes) {
        /** The first partition of each task, and then the number of partitions. */
        int[] cuts(long[] sizes) {
            long total = Arrays.stream(sizes).sum();
            long tasks = Math.min((1 + total / taskBytes / cores) * cores, 1 + total / LEAST_TASK_BYTES);
            IntStream.Builder cuts = IntStream.builder().add(0);
            long before = 0;
            long task = 0;
            for (int partition = 0; partition < sizes.length; before += sizes[partition++]) {
                long itsTask = (long) ((before + sizes[partition] / 2.0) * tasks / (total + 1));
                if (itsTask > task && before > 0 && sizes[partition] > 0) {
                    cuts.add(partition);
                }
                task = sizes[partition] > 0 ? itsTask : task;
            }
            return cuts.add(sizes.length).build().toArray();
        }
    }

    /** With {@code coalescing}, the rows are computed and written at once. */
    public static JavaRDD<UnsafeRow> of(JavaRDD<UnsafeRow> rows, int width, Router router, int partitions, @Nullable Coalescing coalescing) {
        return SparkInternals.shuffled(
                        rows.mapPartitionsToPair(part -> new BlockWriter(part, router, partitions)),
                        partitions,
                        coalescing == null ? null : coalescing::cuts)
                .mapPartitions(blocks -> RowBlock.rows(width, blocks, block -> block));
    }
}

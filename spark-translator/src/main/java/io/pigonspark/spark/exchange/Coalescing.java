package io.pigonspark.spark.exchange;

import java.util.Arrays;
import java.util.stream.IntStream;

/** How neighbouring partitions are joined once their sizes are known: into whole waves of tasks, of up to a size. */
public record Coalescing(int cores, long taskBytes) {
    private static final long LEAST_TASK_BYTES = 1L << 20;

    public static int[] none(int partitions) {
        return IntStream.rangeClosed(0, partitions).toArray();
    }

    /** The first partition of each task, and then the number of partitions. */
    public int[] cuts(long[] sizes) {
        long total = Arrays.stream(sizes).sum();
        long tasks = Math.min((1 + total / taskBytes / cores) * cores, 1 + total / LEAST_TASK_BYTES);
        IntStream.Builder cuts = IntStream.builder().add(0);
        long before = 0;
        long task = 0;
        for (int partition = 0; partition < sizes.length; partition++) {
            if (sizes[partition] > 0) {
                // A partition goes to the task in which its middle falls.
                long itsTask = (long) ((before + sizes[partition] / 2.0) * tasks / total);
                if (itsTask > task && before > 0) {
                    cuts.add(partition);
                }
                task = itsTask;
                before += sizes[partition];
            }
        }
        return cuts.add(sizes.length).build().toArray();
    }
}

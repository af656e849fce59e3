package io.pigonspark.spark.exchange;

import io.pigonspark.spark.session.BlockShuffle.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the shuffled sides of a join are dealt out to tasks. Each task holds its smaller side. */
public record JoinTasks(List<Slice> left, List<Slice> right, List<Boolean> holdsLeft) {
    /** A partition with this many times its share has a hot key. */
    private static final int SKEW = 3;

    /**
     * One input, once it has been written.
     *
     * @param preserved whether its rows that match none are given too, which no two tasks may both do
     */
    @SuppressWarnings("ArrayRecordComponent") // Sides are never compared.
    public record Side(Shuffle shuffle, long[] sizes, boolean preserved) {
        long bytes(int first, int end) {
            return Arrays.stream(sizes, first, end).sum();
        }
    }

    /** The larger side of a hot partition is cut among several tasks, each of which reads all of the smaller. */
    public static JoinTasks of(Side left, Side right, @Nullable Coalescing coalescing, long largeBytes) {
        int partitions = left.sizes.length;
        long[] sizes = new long[partitions];
        Arrays.setAll(sizes, i -> left.sizes[i] + right.sizes[i]);
        int[] cuts = coalescing == null ? Coalescing.none(partitions) : coalescing.cuts(sizes);
        long usual = Math.max(largeBytes, Arrays.stream(sizes).sorted().toArray()[(partitions - 1) / 2]);
        JoinTasks tasks = new JoinTasks(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int task = 1; task < cuts.length; task++) {
            int first = cuts[task - 1];
            int end = cuts[task];
            boolean holdsLeft = left.bytes(first, end) <= right.bytes(first, end);
            Side held = holdsLeft ? left : right;
            Side streamed = holdsLeft ? right : left;
            Slice whole = streamed.shuffle.slice(first, end);
            long bytes = streamed.bytes(first, end);
            long pieces = held.preserved || bytes <= SKEW * usual ? 1 : Math.min(whole.endWriter(), bytes / usual);
            for (long piece = 0; piece < pieces; piece++) {
                (holdsLeft ? tasks.left : tasks.right).add(held.shuffle.slice(first, end));
                (holdsLeft ? tasks.right : tasks.left)
                        .add(whole.ofWriters((int) (piece * whole.endWriter() / pieces), (int)
                                ((piece + 1) * whole.endWriter() / pieces)));
                tasks.holdsLeft.add(holdsLeft);
            }
        }
        return tasks;
    }
}

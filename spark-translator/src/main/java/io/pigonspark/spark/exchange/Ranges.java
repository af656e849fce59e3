package io.pigonspark.spark.exchange;

import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.rows.RowSplicer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import scala.Tuple2;

/** Routes rows to ranges of about one size. A key that fills several is dealt out to them in the order of the tasks that have it. */
public final class Ranges implements Router {
    private static final long SAMPLES_PER_RANGE = 300;
    private static final long MOST_SAMPLES = 1_000_000;

    private final RowOrder order;
    /** The greatest keys of each range but the last. */
    private final UnsafeRow[] bounds;

    private final long[] words;

    /** For each bound, how many from it on are equal to it. */
    private final int[] repeats;

    private final int tasks;

    private record Sample(UnsafeRow keys, double weight) {}

    private Ranges(RowOrder order, List<UnsafeRow> bounds, int tasks) {
        this.tasks = tasks;
        this.order = order;
        this.bounds = bounds.toArray(UnsafeRow[]::new);
        this.words = bounds.stream().mapToLong(order::firstWord).toArray();
        this.repeats = new int[bounds.size() + 1];
        for (int i = bounds.size() - 1; i >= 0; i--) {
            repeats[i] = i + 1 < bounds.size() && order.same(bounds.get(i), bounds.get(i + 1)) ? repeats[i + 1] + 1 : 1;
        }
    }

    /** Runs a job that samples the rows. It {@code skims} text files, and reads all else whole. */
    public static Ranges of(
            JavaRDD<UnsafeRow> rows, List<DataType> types, List<RowOrder.Key> keys, int count, boolean skims) {
        RowOrder order = RowOrder.of(keys);
        boolean[] isKey = new boolean[types.size()];
        keys.forEach(key -> isKey[key.column()] = true);
        int each = (int) (1 + Math.min(MOST_SAMPLES, SAMPLES_PER_RANGE * count) / Math.max(1, rows.getNumPartitions()));
        List<Sample> samples = new ArrayList<>();
        double total = 0;
        for (Tuple2<Long, UnsafeRow[]> part : rows.mapPartitions(all -> List.of(
                                Skimming.doing(skims, () -> reservoir(all, new RowSplicer(types), isKey, each)))
                        .iterator())
                .collect()) {
            total += part._1();
            for (UnsafeRow sample : part._2()) {
                samples.add(new Sample(sample, part._1() / (double) part._2().length));
            }
        }
        samples.sort(Comparator.comparing(Sample::keys, order::compare));
        List<UnsafeRow> bounds = new ArrayList<>();
        double before = 0;
        for (Sample sample : samples) {
            before += sample.weight;
            boolean isDue = bounds.size() + 1 < count && before >= total * (bounds.size() + 1) / count;
            if (isDue
                    && (bounds.isEmpty()
                            || rows.getNumPartitions() > 1
                            || !order.same(bounds.get(bounds.size() - 1), sample.keys))) {
                bounds.add(sample.keys);
            }
        }
        return new Ranges(order, bounds, rows.getNumPartitions());
    }

    /** The number of rows, and the keys of some that are drawn evenly from them. */
    private static Tuple2<Long, UnsafeRow[]> reservoir(
            Iterator<UnsafeRow> rows, RowSplicer splicer, boolean[] isKey, int size) {
        SplittableRandom random = new SplittableRandom(TaskContext.getPartitionId());
        UnsafeRow[] drawn = new UnsafeRow[size];
        long seen = 0;
        for (; rows.hasNext(); seen++) {
            UnsafeRow row = rows.next();
            long place = seen < size ? seen : random.nextLong(seen + 1);
            if (place < size) {
                drawn[(int) place] = splicer.splice(row, isKey, null).copy();
            }
        }
        return new Tuple2<>(seen, Arrays.copyOf(drawn, (int) Math.min(seen, size)));
    }

    @Override
    public int partitionOf(UnsafeRow row) {
        long word = order.firstWord(row);
        int low = 0;
        for (int high = bounds.length; low < high; ) {
            int middle = (low + high) >>> 1;
            int side = word != words[middle]
                    ? Long.compareUnsigned(word, words[middle])
                    : order.compare(row, bounds[middle]);
            if (side > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return repeats[low] > 1 && order.same(row, bounds[low])
                ? low + (int) ((long) repeats[low] * TaskContext.getPartitionId() / tasks)
                : low;
    }
}

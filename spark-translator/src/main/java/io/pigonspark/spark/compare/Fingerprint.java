package io.pigonspark.spark.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.spark.api.java.JavaRDD;

/** The count and the summed hashes of rows, in buckets. Equal buckets hold equal rows, so that most need no shuffle. */
final class Fingerprint implements Serializable {
    private static final int BUCKETS = 1 << 12;

    private final long[] sums = new long[3 * BUCKETS];

    static Fingerprint of(JavaRDD<String> rows) {
        return rows.treeAggregate(new Fingerprint(), Fingerprint::add, Fingerprint::merge);
    }

    static int bucketOf(String row) {
        return row.hashCode() & (BUCKETS - 1);
    }

    private Fingerprint add(String row) {
        long[] hash = MurmurHash3.hash128x64(row.getBytes(UTF_8));
        int at = 3 * bucketOf(row);
        sums[at]++;
        sums[at + 1] += hash[0];
        sums[at + 2] += hash[1];
        return this;
    }

    private Fingerprint merge(Fingerprint other) {
        Arrays.setAll(sums, i -> sums[i] + other.sums[i]);
        return this;
    }

    long rows(IntPredicate inBucket) {
        return IntStream.range(0, BUCKETS)
                .filter(inBucket)
                .mapToLong(bucket -> sums[3 * bucket])
                .sum();
    }

    BitSet bucketsUnlike(Fingerprint other) {
        BitSet unlike = new BitSet();
        IntStream.range(0, sums.length).filter(i -> sums[i] != other.sums[i]).forEach(i -> unlike.set(i / 3));
        return unlike;
    }
}

package io.pigonspark.spark.rows;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** A stable sort of stored rows, from the most significant bits. It reads a row again only where words so far tie. */
final class RadixSort {
    private static final int BY_INSERTION = 24;
    private static final int MOST_BITS = 11;

    private final RowStore store;
    private final RowOrder order;
    private final UnsafeRow row;
    private final UnsafeRow first;
    private final Deque<Range> waiting = new ArrayDeque<>();
    private final int[] counts = new int[1 << MOST_BITS];
    private long[] words = {};
    private int[] addresses = {};
    private long[] spareWords = {};
    private int[] spareAddresses = {};

    /** Rows that agree before one word of a key, which is the one that {@link #words} has for them. */
    private record Range(int from, int to, int key, int depth) {}

    RadixSort(RowStore store, RowOrder order, int width) {
        this.store = store;
        this.order = order;
        this.row = new UnsafeRow(width);
        this.first = new UnsafeRow(width);
    }

    /** Sorts the addresses, given the first word of each row. */
    void sort(long[] firstWords, int[] rows, int count) {
        if (count < 2 || order.keyCount() == 0) {
            return;
        }
        words = firstWords;
        addresses = rows;
        if (spareWords.length < count) {
            spareWords = new long[count];
            spareAddresses = new int[count];
        }
        for (Range range = new Range(0, count, 0, 0); range != null; range = waiting.pollLast()) {
            long differing = differingBits(range.from, range.to);
            if (differing == 0) {
                breakTie(range.from, range.to, range);
            } else if (range.to - range.from <= BY_INSERTION) {
                insert(range);
            } else {
                distribute(range, Long.SIZE - Long.numberOfLeadingZeros(differing));
            }
        }
    }

    private long differingBits(int from, int to) {
        long differing = 0;
        for (int i = from + 1; i < to; i++) {
            differing |= words[i] ^ words[from];
        }
        return differing;
    }

    private void insert(Range range) {
        for (int i = range.from + 1; i < range.to; i++) {
            long word = words[i];
            int address = addresses[i];
            int place = i;
            for (; place > range.from && Long.compareUnsigned(words[place - 1], word) > 0; place--) {
                words[place] = words[place - 1];
                addresses[place] = addresses[place - 1];
            }
            words[place] = word;
            addresses[place] = address;
        }
        int start = range.from;
        for (int i = start + 1; i <= range.to; i++) {
            if (i == range.to || words[i] != words[start]) {
                breakTie(start, i, range);
                start = i;
            }
        }
    }

    private void distribute(Range range, int undecidedBits) {
        int size = range.to - range.from;
        int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size) - 1);
        int shift = Math.max(0, undecidedBits - bits);
        int mask = (1 << bits) - 1;
        count(range.from, range.to, shift, mask);
        int start = range.from;
        for (int bucket = 0; bucket <= mask; bucket++) {
            int count = counts[bucket];
            if (count > 1) {
                waiting.add(new Range(start, start + count, range.key, range.depth));
            }
            counts[bucket] = start;
            start += count;
        }
        scatter(range.from, range.to, shift, mask);
        System.arraycopy(spareWords, range.from, words, range.from, size);
        System.arraycopy(spareAddresses, range.from, addresses, range.from, size);
    }

    private void count(int from, int to, int shift, int mask) {
        Arrays.fill(counts, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            counts[(int) (words[i] >>> shift) & mask]++;
        }
    }

    private void scatter(int from, int to, int shift, int mask) {
        for (int i = from; i < to; i++) {
            int place = counts[(int) (words[i] >>> shift) & mask]++;
            spareWords[place] = words[i];
            spareAddresses[place] = addresses[i];
        }
    }

    private void breakTie(int from, int to, Range within) {
        if (to - from < 2 || (order.isHash(within.key) && allSame(from, to))) {
            return;
        }
        Range next = order.continues(words[from], within.key, within.depth)
                ? new Range(from, to, within.key, within.depth + 1)
                : new Range(from, to, within.key + 1, 0);
        if (next.key < order.keyCount()) {
            for (int i = from; i < to; i++) {
                words[i] = order.word(store.point(row, addresses[i]), next.key, next.depth);
            }
            waiting.add(next);
        }
    }

    private boolean allSame(int from, int to) {
        store.point(first, addresses[from]);
        for (int i = from + 1; i < to; i++) {
            if (!order.same(first, store.point(row, addresses[i]))) {
                return false;
            }
        }
        return true;
    }
}

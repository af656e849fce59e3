package io.pigonspark.spark.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds bytes a word at a time. The array must have a word's room past the end of the search. */
final class ByteSearch {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
    private static final long FEEDS = repeat((byte) '\n');
    private static final long RETURNS = repeat((byte) '\r');

    private ByteSearch() {}

    static long repeat(byte value) {
        return (value & 0xFF) * ONES;
    }

    /** The high bit of each of the eight bytes at {@code position} that equals the repeated one. */
    static long matches(byte[] bytes, int position, long repeated) {
        long difference = (long) WORDS.get(bytes, position) ^ repeated;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    static int offsetOfFirst(long matches) {
        return Long.numberOfTrailingZeros(matches) >>> 3;
    }

    static int count(byte[] bytes, int from, int to, byte value) {
        long repeated = repeat(value);
        int count = 0;
        int position = from;
        for (; position + Long.BYTES <= to; position += Long.BYTES) {
            count += Long.bitCount(matches(bytes, position, repeated));
        }
        return count + Long.bitCount(matches(bytes, position, repeated) & ((1L << (Byte.SIZE * (to - position))) - 1));
    }

    /** The first of the repeated byte from {@code from} on, or {@code to} if there is none before it. */
    static int indexOf(byte[] bytes, int from, int to, long repeated) {
        for (int position = from; position < to; position += Long.BYTES) {
            long found = matches(bytes, position, repeated);
            if (found != 0) {
                return Math.min(to, position + offsetOfFirst(found));
            }
        }
        return to;
    }

    /** The first LF or CR from {@code from} on, or {@code to} if there is none before it. */
    static int lineEnd(byte[] bytes, int from, int to) {
        for (int position = from; position < to; position += Long.BYTES) {
            long word = (long) WORDS.get(bytes, position);
            long feeds = word ^ FEEDS;
            long returns = word ^ RETURNS;
            // A borrow can mark a byte falsely, but only after a true match.
            long found = (((feeds - ONES) & ~feeds) | ((returns - ONES) & ~returns)) & ~LOW_BITS;
            if (found != 0) {
                return Math.min(to, position + offsetOfFirst(found));
            }
        }
        return to;
    }
}

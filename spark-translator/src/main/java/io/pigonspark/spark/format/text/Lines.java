package io.pigonspark.spark.format.text;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;

/** A batch of lines in one buffer, which the next batch reuses. */
final class Lines {
    static final int MOST = 2048;

    /** Bytes past the last line that a search may read, so that it can take whole words. */
    static final int PADDING = Long.BYTES;

    private static final int FIRST_BUFFER = 256 << 10;

    /** A line is in the buffer, and then in a row. */
    static final long LONGEST_LINE =
            Math.min(1 << 30, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 3));

    final int[] starts = new int[MOST];
    final int[] ends = new int[MOST];
    byte[] bytes = new byte[FIRST_BUFFER + PADDING];
    int count;

    /** Tells one batch from the next. */
    long number;

    /** Where the lines of one piece of a file come from. */
    interface Source extends Closeable {
        /** Replaces the batch with the next, which is empty at the end. */
        void fill(Lines lines) throws IOException;
    }

    int capacity() {
        return bytes.length - PADDING;
    }

    UTF8String text(int line) {
        return UTF8String.fromBytes(bytes, starts[line], ends[line] - starts[line]);
    }

    void add(int start, int end) {
        starts[count] = start;
        ends[count++] = end;
    }

    /** Copies bytes to a place in the buffer, and gives the place after them. */
    int put(int place, byte[] source, int start, int end) throws IOException {
        while (end - start > capacity() - place) {
            grow();
        }
        System.arraycopy(source, start, bytes, place, end - start);
        return place + end - start;
    }

    /** Whether a batch that is copied in, and has used this many bytes, takes another line. */
    boolean hasRoom(int used) {
        return count < MOST && used < capacity() / 2;
    }

    /** Drops the lines with this text. */
    void remove(UTF8String unwanted) {
        int all = count;
        count = 0;
        for (int line = 0; line < all; line++) {
            if (ends[line] - starts[line] != unwanted.numBytes() || !text(line).equals(unwanted)) {
                add(starts[line], ends[line]);
            }
        }
    }

    void grow() throws IOException {
        if (capacity() >= LONGEST_LINE) {
            throw tooLong();
        }
        bytes = Arrays.copyOf(bytes, 2 * capacity() + PADDING);
    }

    static IOException tooLong() {
        return new IOException("a line is longer than " + (LONGEST_LINE >> 20) + " MiB");
    }
}

package io.pigonspark.spark.format.binary;

import java.io.IOException;
import java.io.InputStream;

/** A buffered stream that knows its position. The JDK's takes a lock for each byte, which is most of the time of reading numbers. */
final class CountedBuffer extends InputStream {
    private final InputStream in;
    private final byte[] buffer = new byte[64 << 10];
    private long before;
    private int next;
    private int limit;

    CountedBuffer(InputStream in) {
        this.in = in;
    }

    long position() {
        return before + next;
    }

    @Override
    public int read() throws IOException {
        return next < limit || refill() ? buffer[next++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        if (length > 0 && next == limit && !refill()) {
            return -1;
        }
        int count = Math.min(length, limit - next);
        System.arraycopy(buffer, next, target, start, count);
        next += count;
        return count;
    }

    private boolean refill() throws IOException {
        before += limit;
        next = 0;
        limit = in.readNBytes(buffer, 0, buffer.length);
        return limit > 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

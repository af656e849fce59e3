package io.pigonspark.spark.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A growing run of bytes. It takes no lock, unlike ByteArrayOutputStream, and writes numbers without a String. */
public final class ByteSink {
    private static final int DECIMALS = 10_000;

    private static final int DRAINED_BYTES = 1 << 20;

    private final @Nullable OutputStream overflow;
    private byte[] bytes = new byte[64];
    private int length;

    public ByteSink() {
        this(null);
    }

    /** What is added may go to {@code overflow} before it is drained, whenever a writer {@link #mayDrain}. */
    public ByteSink(@Nullable OutputStream overflow) {
        this.overflow = overflow;
    }

    /** For a place in a huge value from which the writer will not look back. */
    public void mayDrain() {
        try {
            if (overflow != null && length >= DRAINED_BYTES) {
                drainTo(overflow);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int length() {
        return length;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }

    public void clear() {
        length = 0;
    }

    public void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, length);
        length = 0;
    }

    public void add(int oneByte) {
        reserve(1);
        bytes[length++] = (byte) oneByte;
    }

    public void add(byte[] more) {
        add(more, 0, more.length);
    }

    public void add(byte[] more, int start, int count) {
        reserve(count);
        System.arraycopy(more, start, bytes, length, count);
        length += count;
    }

    public void add(UTF8String text) {
        // Spark's own copy spends longer on checks than on short text.
        if (text.getBaseObject() instanceof byte[] source) {
            add(source, (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET, text.numBytes());
            return;
        }
        reserve(text.numBytes());
        text.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET + (long) length);
        length += text.numBytes();
    }

    public void add(String text) {
        add(text.getBytes(UTF_8));
    }

    /** The low {@code width} bytes, the most significant first. */
    public void addBits(long value, int width) {
        for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) {
            add((int) (value >>> shift));
        }
    }

    public void addDecimal(long value) {
        if (value < 0) {
            add(Long.toString(value));
            return;
        }
        int digits = 1;
        for (long rest = value; rest >= 10; rest /= 10) {
            digits++;
        }
        reserve(digits);
        length += digits;
        long rest = value;
        for (int i = 1; i <= digits; i++, rest /= 10) {
            bytes[length - i] = (byte) ('0' + rest % 10);
        }
    }

    /** As {@link DecimalText}, which is slow, and needed only beyond a few decimals or in scientific notation. */
    public void addDecimal(double value) {
        long scaled = Math.round(value * DECIMALS);
        if (!(value >= 1e-3 && value < 1e7 && scaled / (double) DECIMALS == value)) {
            add(DecimalText.of(value));
            return;
        }
        addDecimal(scaled / DECIMALS);
        add('.');
        int fraction = (int) (scaled % DECIMALS);
        int unit = DECIMALS / 10;
        do {
            add('0' + fraction / unit);
            fraction %= unit;
            unit /= 10;
        } while (fraction != 0);
    }

    private void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
        }
    }
}

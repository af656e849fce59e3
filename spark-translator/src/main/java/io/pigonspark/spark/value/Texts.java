package io.pigonspark.spark.value;

import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Helpers over UTF-8 text. */
public final class Texts {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Texts() {}

    public static boolean isAscii(UTF8String text) {
        Object base = text.getBaseObject();
        long position = text.getBaseOffset();
        long end = position + text.numBytes();
        long seen = 0;
        for (; position + Long.BYTES <= end; position += Long.BYTES) {
            seen |= Platform.getLong(base, position);
        }
        for (; position < end; position++) {
            seen |= Platform.getByte(base, position);
        }
        return (seen & HIGH_BITS) == 0;
    }

    /** Loaded bytes as a chararray, in which what is not UTF-8 becomes U+FFFD. */
    public static UTF8String decode(UTF8String bytes) {
        return isAscii(bytes) ? bytes : UTF8String.fromString(bytes.toString());
    }

    public static byte byteAt(UTF8String text, int index) {
        return Platform.getByte(text.getBaseObject(), text.getBaseOffset() + index);
    }

    /** The last place of a byte before {@code end}, or -1. */
    static int lastIndexOf(UTF8String text, char wanted, int end) {
        int position = end - 1;
        while (position >= 0 && byteAt(text, position) != wanted) {
            position--;
        }
        return position;
    }

    /** A view of some of the bytes, with no copy. */
    public static UTF8String slice(UTF8String text, int start, int end) {
        return UTF8String.fromAddress(text.getBaseObject(), text.getBaseOffset() + start, end - start);
    }

    /** By unsigned bytes, which for UTF-8 is by code point. */
    public static int compare(UTF8String a, UTF8String b) {
        int shared = Math.min(a.numBytes(), b.numBytes());
        for (int i = 0; i < shared; i++) {
            int difference = (byteAt(a, i) & 0xFF) - (byteAt(b, i) & 0xFF);
            if (difference != 0) {
                return difference;
            }
        }
        return a.numBytes() - b.numBytes();
    }
}

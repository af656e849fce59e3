package io.pigonspark.spark.rows;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** The pages that finished tasks leave to later ones. A new page is copied by the collector as it ages, and an old one is not. */
final class Pages {
    static final int BYTES = 256 << 10;

    private static SoftReference<Deque<byte[]>> spare = new SoftReference<>(new ArrayDeque<>());

    private Pages() {}

    /** A page with anything in it. */
    static byte[] take() {
        byte[] page = poll();
        return page != null ? page : new byte[BYTES];
    }

    private static synchronized byte @Nullable [] poll() {
        Deque<byte[]> pages = spare.get();
        return pages == null ? null : pages.pollLast();
    }

    static synchronized void giveBack(byte[] page) {
        Deque<byte[]> pages = spare.get();
        if (pages == null) {
            pages = new ArrayDeque<>();
            spare = new SoftReference<>(pages);
        }
        pages.add(page);
    }

    /** Spark's own copy spends longer on checks than on a short row. */
    static void copy(UnsafeRow row, byte[] target, int place) {
        if (row.getBaseObject() instanceof byte[] source) {
            System.arraycopy(
                    source,
                    (int) row.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET,
                    target,
                    place,
                    row.getSizeInBytes());
        } else {
            row.writeToMemory(target, Platform.BYTE_ARRAY_OFFSET + (long) place);
        }
    }
}

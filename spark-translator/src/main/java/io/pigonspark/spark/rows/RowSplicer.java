package io.pigonspark.spark.rows;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Makes a row of the columns of two others that have the same types. */
public final class RowSplicer {
    private final boolean[] varies;
    private final UnsafeRow spliced;
    private byte[] bytes = {};

    public RowSplicer(List<DataType> types) {
        varies = new boolean[types.size()];
        for (int column = 0; column < varies.length; column++) {
            varies[column] = !UnsafeRow.isFixedLength(types.get(column));
        }
        spliced = new UnsafeRow(varies.length);
    }

    /** The chosen columns of a row, and the rest of {@code others} or else null. The result is reused. */
    public UnsafeRow splice(UnsafeRow row, boolean[] chosen, @Nullable UnsafeRow others) {
        int most = row.getSizeInBytes() + (others == null ? 0 : others.getSizeInBytes());
        if (bytes.length < most) {
            bytes = new byte[most];
        }
        int size = UnsafeRow.calculateBitSetWidthInBytes(varies.length) + Long.BYTES * varies.length;
        Arrays.fill(bytes, 0, size, (byte) 0);
        spliced.pointTo(bytes, size);
        for (int column = 0; column < varies.length; column++) {
            UnsafeRow source = chosen[column] ? row : others;
            if (source == null || source.isNullAt(column)) {
                spliced.setNullAt(column);
            } else if (varies[column]) {
                long slot = source.getLong(column);
                int padded = ((int) slot + Long.BYTES - 1) & -Long.BYTES;
                Platform.copyMemory(
                        source.getBaseObject(),
                        source.getBaseOffset() + (slot >>> Integer.SIZE),
                        bytes,
                        Platform.BYTE_ARRAY_OFFSET + (long) size,
                        padded);
                spliced.setLong(column, ((long) size << Integer.SIZE) | (int) slot);
                size += padded;
            } else {
                spliced.setLong(column, source.getLong(column));
            }
        }
        spliced.setTotalSize(size);
        return spliced;
    }
}

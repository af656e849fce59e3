package io.pigonspark.spark.rows;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Rows end to end, each after its size. In this form many travel as one, through a shuffle, to disk or into a cache. */
public final class RowBlock {
    public static final int USUAL_BYTES = 64 << 10;

    private byte[] bytes = {};
    private int size;

    public void add(UnsafeRow row) {
        int end = Math.addExact(size, Long.BYTES + row.getSizeInBytes());
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length + bytes.length / 2));
        }
        Platform.putInt(bytes, Platform.BYTE_ARRAY_OFFSET + (long) size, row.getSizeInBytes());
        Pages.copy(row, bytes, size + Long.BYTES);
        size = end;
    }

    public int size() {
        return size;
    }

    /** Empties the block, and gives its bytes and some spare ones. One that a large row has stretched lets go of its buffer. */
    public byte[] take(int spare) {
        byte[] taken = Arrays.copyOf(bytes, size + spare);
        bytes = size > 2 * USUAL_BYTES ? new byte[0] : bytes;
        size = 0;
        return taken;
    }

    public static Iterator<byte[]> blocks(Iterator<? extends InternalRow> rows) {
        RowBlock block = new RowBlock();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public byte[] next() {
                do {
                    block.add((UnsafeRow) rows.next());
                } while (block.size < USUAL_BYTES && rows.hasNext());
                return block.take(0);
            }
        };
    }

    /** The rows of blocks, none of which is empty. A block need only last until the next is asked for. */
    public static <T> Iterator<UnsafeRow> rows(int width, Iterator<T> blocks, Function<T, ByteBuffer> bytesOf) {
        return new Iterator<>() {
            private final UnsafeRow row = new UnsafeRow(width);
            private byte[] block = {};
            private long place;
            private long end;

            @Override
            public boolean hasNext() {
                return place < end || blocks.hasNext();
            }

            @Override
            public UnsafeRow next() {
                if (place == end) {
                    open(bytesOf.apply(blocks.next()));
                }
                int size = Platform.getInt(block, place);
                row.pointTo(block, place + Long.BYTES, size);
                place += Long.BYTES + size;
                return row;
            }

            @SuppressWarnings("ByteBufferBackingArray") // Blocks wrap their arrays from the start.
            private void open(ByteBuffer next) {
                block = next.array();
                place = Platform.BYTE_ARRAY_OFFSET;
                end = place + next.limit();
            }
        };
    }
}

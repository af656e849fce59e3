package io.pigonspark.spark.exchange;

import io.pigonspark.spark.rows.RowBlock;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Gathers a task's rows into blocks for their partitions. Spark's shuffle costs by the record, and a block is one. */
final class BlockWriter implements Iterator<Tuple2<Integer, UnsafeRow>> {
    private static final int ALL_BLOCKS_BYTES = 8 << 20;

    private final Iterator<UnsafeRow> rows;
    private final Router router;
    private final RowBlock[] blocks;
    private final int blockBytes;
    private final LongAccumulator written;
    /** The partition whose block is to go next, or -1. */
    private int ready = -1;
    /** Once the rows have ended, the first partition that may have some left. */
    private int unflushed;

    BlockWriter(Iterator<UnsafeRow> rows, Router router, int partitions, LongAccumulator written) {
        this.rows = rows;
        this.written = written;
        this.router = router;
        this.blocks = new RowBlock[partitions];
        Arrays.setAll(blocks, partition -> new RowBlock());
        this.blockBytes = Math.min(RowBlock.USUAL_BYTES, 1 + ALL_BLOCKS_BYTES / partitions);
    }

    @Override
    public boolean hasNext() {
        while (ready < 0 && unflushed == 0 && rows.hasNext()) {
            UnsafeRow row = rows.next();
            int partition = router.partitionOf(row);
            blocks[partition].add(row);
            ready = blocks[partition].size() >= blockBytes ? partition : -1;
        }
        for (; ready < 0 && unflushed < blocks.length; unflushed++) {
            ready = blocks[unflushed].size() > 0 ? unflushed : -1;
        }
        return ready >= 0;
    }

    static ByteBuffer rowsOf(UnsafeRow block) {
        return ByteBuffer.wrap((byte[]) block.getBaseObject(), 0, block.getSizeInBytes() - Long.BYTES);
    }

    /** The task that wrote a block, and in the low half its partition. */
    static long sourceOf(UnsafeRow block) {
        return Platform.getLong(block.getBaseObject(), block.getBaseOffset() + block.getSizeInBytes() - Long.BYTES);
    }

    /** The block poses as a row of no columns, whose bytes Spark writes as they are. Its source follows its rows. */
    @Override
    public Tuple2<Integer, UnsafeRow> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        byte[] bytes = blocks[ready].take(Long.BYTES);
        Platform.putLong(
                bytes,
                (long) Platform.BYTE_ARRAY_OFFSET + bytes.length - Long.BYTES,
                (long) TaskContext.getPartitionId() << Integer.SIZE | ready);
        written.add(bytes.length);
        UnsafeRow block = new UnsafeRow(0);
        block.pointTo(bytes, bytes.length);
        Tuple2<Integer, UnsafeRow> record = new Tuple2<>(ready, block);
        ready = -1;
        return record;
    }
}

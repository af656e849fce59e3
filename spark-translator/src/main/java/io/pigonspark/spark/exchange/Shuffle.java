package io.pigonspark.spark.exchange;

import io.pigonspark.spark.rows.RowBlock;
import io.pigonspark.spark.session.BlockShuffle;
import io.pigonspark.spark.session.BlockShuffle.Slice;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** Moves rows between partitions, in blocks, through Spark's shuffle. A task reads them in the same order each time. */
public final class Shuffle {
    private final BlockShuffle blocks;
    private final LongAccumulator bytes;
    private final int width;
    private final int partitions;

    public Shuffle(JavaRDD<UnsafeRow> rows, int width, Router router, int partitions) {
        LongAccumulator written = rows.context().longAccumulator();
        this.blocks = new BlockShuffle(
                rows.mapPartitionsToPair(part -> new BlockWriter(part, router, partitions, written)), partitions);
        this.bytes = written;
        this.width = width;
        this.partitions = partitions;
    }

    /** Computes and writes the rows now, and gives the bytes of each partition, which may be compressed. */
    public long[] write() {
        return blocks.write();
    }

    /** What the rows that have been written take in memory. */
    public long bytesInMemory() {
        return bytes.sum();
    }

    /** With {@code coalescing}, the rows are written at once. */
    public JavaRDD<UnsafeRow> read(@Nullable Coalescing coalescing) {
        int[] cuts = coalescing == null || partitions == 1 ? Coalescing.none(partitions) : coalescing.cuts(write());
        return read(IntStream.range(1, cuts.length)
                .mapToObj(task -> slice(cuts[task - 1], cuts[task]))
                .toList());
    }

    /** All rows of a run of partitions. */
    public Slice slice(int first, int end) {
        return new Slice(first, end, 0, blocks.writers());
    }

    /** The rows, in a task for each slice, and maybe a few empty tasks. A shuffle is read in one way only. */
    public JavaRDD<UnsafeRow> read(List<Slice> slices) {
        int columns = width;
        // On one machine the blocks come in order as they are.
        boolean isLocal = blocks.context().isLocal();
        return blocks.readers(slices.size())
                .mapPartitionsWithIndex(
                        (task, fetchers) -> {
                            if (task >= slices.size() || slices.get(task).endWriter() == 0) {
                                return Collections.emptyIterator();
                            }
                            return isLocal
                                    ? RowBlock.rows(
                                            columns, fetchers.next().fetch(slices.get(task)), BlockWriter::rowsOf)
                                    : RowBlock.rows(
                                            columns,
                                            new InWritersOrder(fetchers.next()).blocks(slices.get(task)),
                                            block -> block);
                        },
                        false);
    }
}

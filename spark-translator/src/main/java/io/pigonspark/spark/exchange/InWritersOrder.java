package io.pigonspark.spark.exchange;

import io.pigonspark.spark.rows.MemoryShare;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.rows.RowSorter;
import io.pigonspark.spark.session.BlockShuffle;
import io.pigonspark.spark.session.BlockShuffle.Slice;
import io.pigonspark.spark.value.Iterators;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.DataTypes;

/**
 * A slice's blocks, by the task that wrote them and then by partition. Spark fetches them in a random order. A task
 * that runs again after a lost executor would then give other rows their random numbers and ranks, and the next
 * shuffle would lose some rows and double others.
 */
final class InWritersOrder {
    /** So much is fetched side by side, and sorted. */
    private static final long WINDOW_BYTES = 16L << 20;

    private final BlockShuffle.Fetcher fetcher;

    private final RowSorter sorter =
            new RowSorter(2, RowOrder.of(RowOrder.leading(List.of(DataTypes.LongType))), MemoryShare.nested());
    private final UnsafeRowWriter labelled = new UnsafeRowWriter(2);

    InWritersOrder(BlockShuffle.Fetcher fetcher) {
        this.fetcher = fetcher;
    }

    Iterator<ByteBuffer> blocks(Slice slice) {
        return Iterators.flatMapped(windows(slice).iterator(), this::fetch);
    }

    private List<Slice> windows(Slice slice) {
        List<Slice> all = new ArrayList<>();
        long room = 0;
        for (Map.Entry<Integer, Long> writer : fetcher.sizes(slice).entrySet()) {
            boolean joins = !all.isEmpty() && writer.getValue() <= room;
            int first = joins ? all.remove(all.size() - 1).firstWriter() : writer.getKey();
            all.add(slice.ofWriters(first, writer.getKey() + 1));
            room = (joins ? room : WINDOW_BYTES) - writer.getValue();
        }
        return all;
    }

    private Iterator<ByteBuffer> fetch(Slice window) {
        // What one task has written to one partition comes as one stream.
        return window.endWriter() - window.firstWriter() == 1 && window.endPartition() - window.firstPartition() == 1
                ? Iterators.mapped(fetcher.fetch(window), BlockWriter::rowsOf)
                : Iterators.mapped(sorted(fetcher.fetch(window)), block -> ByteBuffer.wrap(block.getBinary(1)));
    }

    private Iterator<UnsafeRow> sorted(Iterator<UnsafeRow> arrivals) {
        while (arrivals.hasNext()) {
            UnsafeRow block = arrivals.next();
            ByteBuffer rows = BlockWriter.rowsOf(block);
            labelled.reset();
            labelled.write(0, BlockWriter.sourceOf(block));
            labelled.write(1, (byte[]) block.getBaseObject(), 0, rows.limit());
            sorter.add(labelled.getRow());
        }
        return sorter.sorted();
    }
}

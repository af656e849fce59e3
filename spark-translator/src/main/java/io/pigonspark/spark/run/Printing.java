package io.pigonspark.spark.run;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.TextFormatter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.storage.StorageLevel;
import scala.Function1;
import scala.Tuple2;

/** Brings the text of a DUMP to the driver in order, a little at a time, however large a partition is. */
final class Printing {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int CHUNKS_AT_ONCE = 256;

    private Printing() {}

    /** Goes on for as long as {@code out} takes more. */
    static boolean print(JavaRDD<InternalRow> rows, Schema schema, Predicate<byte[]> out) {
        // A partition is computed once, though its text may be fetched in several goes.
        JavaRDD<byte[]> chunks =
                rows.mapPartitions(part -> chunks(part, schema)).persist(StorageLevel.DISK_ONLY());
        try {
            JavaRDD<Tuple2<Integer, List<byte[]>>> beginnings = chunks.mapPartitions(Printing::beginning);
            boolean wanted = true;
            for (int partition = 0; wanted && partition < chunks.getNumPartitions(); partition++) {
                Tuple2<Integer, List<byte[]>> beginning = beginnings.collectPartitions(new int[] {partition})[0].get(0);
                wanted = pass(beginning._2().iterator(), out)
                        && (beginning._1() <= CHUNKS_AT_ONCE || pass(rest(chunks, partition, beginning._1()), out));
            }
            return wanted;
        } finally {
            chunks.unpersist(false);
        }
    }

    private static boolean pass(Iterator<byte[]> chunks, Predicate<byte[]> out) {
        boolean wanted = true;
        while (wanted && chunks.hasNext()) {
            wanted = out.test(chunks.next());
        }
        return wanted;
    }

    /** The number of chunks, and the first of them. */
    private static Iterator<Tuple2<Integer, List<byte[]>>> beginning(Iterator<byte[]> chunks) {
        List<byte[]> first = new ArrayList<>();
        int count = 0;
        for (; chunks.hasNext(); count++) {
            byte[] chunk = chunks.next();
            if (count < CHUNKS_AT_ONCE) {
                first.add(chunk);
            }
        }
        return List.of(new Tuple2<>(count, first)).iterator();
    }

    /** A shuffle from one task cuts the other chunks into small partitions, and keeps their order. */
    private static Iterator<byte[]> rest(JavaRDD<byte[]> chunks, int partition, int count) {
        return new JavaRDD<>(
                        PartitionPruningRDD.create(chunks.rdd(), (Function1<Object, Object> & Serializable)
                                index -> index.equals(partition)),
                        chunks.classTag())
                .zipWithIndex()
                .filter(chunk -> chunk._2() >= CHUNKS_AT_ONCE)
                .mapToPair(chunk -> new Tuple2<>((int) (chunk._2() / CHUNKS_AT_ONCE - 1), chunk._1()))
                .partitionBy(new HashPartitioner((count - 1) / CHUNKS_AT_ONCE))
                .values()
                .toLocalIterator();
    }

    private static Iterator<byte[]> chunks(Iterator<InternalRow> rows, Schema schema) {
        ByteSink text = new ByteSink();
        Consumer<InternalRow> format = new TextFormatter(text, true).tuple(schema);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public byte[] next() {
                text.clear();
                do {
                    format.accept(rows.next());
                    text.add('\n');
                } while (text.length() < CHUNK_BYTES && rows.hasNext());
                return text.toArray();
            }
        };
    }
}

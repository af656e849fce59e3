package io.pigonspark.spark.session;

import java.io.Serializable;
import java.util.Iterator;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.rdd.ShuffledRDDPartition;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import scala.Product2;
import scala.Tuple2;
import scala.Tuple3;
import scala.concurrent.Await;
import scala.concurrent.duration.Duration;
import scala.reflect.ClassTag$;

/**
 * Sends runs of bytes, each posing as a row, through Spark's shuffle to numbered partitions. A task can read any slice
 * of them, as under Spark SQL's adaptive execution.
 */
public final class BlockShuffle extends ShuffledRDD<Integer, UnsafeRow, Object> {
    private final int partitions;
    private final int writers;
    private int readers;

    /** What some neighbouring tasks have written to some neighbouring partitions. The ends are exclusive. */
    public record Slice(int firstPartition, int endPartition, int firstWriter, int endWriter) implements Serializable {
        public Slice ofWriters(int first, int end) {
            return new Slice(firstPartition, endPartition, first, end);
        }
    }

    public BlockShuffle(JavaPairRDD<Integer, UnsafeRow> blocks, int partitions) {
        super(
                blocks.rdd(),
                new HashPartitioner(partitions),
                blocks.kClassTag(),
                blocks.vClassTag(),
                ClassTag$.MODULE$.Object());
        setSerializer(new UnsafeRowSerializer(0, null));
        this.partitions = partitions;
        this.writers = blocks.getNumPartitions();
    }

    public int writers() {
        return writers;
    }

    /** Runs the tasks that write, unless they have run, and gives the bytes of each partition. */
    public long[] write() {
        try {
            return writers == 0
                    ? new long[partitions]
                    : Await.result(context().submitMapStage(dependency()), Duration.Inf())
                            .bytesByPartitionId();
        } catch (InterruptedException | TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    /** At least so many tasks, each with its way to the blocks. Spark allows a shuffle no more readers than partitions. */
    public JavaRDD<Fetcher> readers(int count) {
        int copies = 1 + (count - 1) / partitions;
        readers = 1 + (count - 1) / copies;
        JavaRDD<Fetcher> copy = toJavaRDD().map(pair -> (Fetcher) pair._2());
        return IntStream.range(0, copies)
                .mapToObj(i -> copy)
                .reduce(JavaRDD::union)
                .orElseThrow();
    }

    @SuppressWarnings("unchecked") // A ShuffledRDD has this one dependency.
    private ShuffleDependency<Integer, UnsafeRow, Object> dependency() {
        return (ShuffleDependency<Integer, UnsafeRow, Object>)
                ((scala.collection.Iterable<?>) SparkInternals.call(this, "dependencies")).head();
    }

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, readers).mapToObj(ShuffledRDDPartition::new).toArray(Partition[]::new);
    }

    @Override
    public scala.collection.Iterator<Tuple2<Integer, Object>> compute(Partition task, TaskContext context) {
        return scala.collection.Iterator$.MODULE$.single(new Tuple2<Integer, Object>(
                task.index(), new Fetcher(dependency().shuffleHandle(), context)));
    }

    /** One task's way to the blocks. */
    public record Fetcher(ShuffleHandle handle, TaskContext task) {
        /** In the order of their arrival, each valid until the next is asked for. */
        public Iterator<UnsafeRow> fetch(Slice slice) {
            scala.collection.Iterator<Product2<Integer, UnsafeRow>> records = SparkEnv.get()
                    .shuffleManager()
                    .<Integer, UnsafeRow>getReader(
                            handle,
                            slice.firstWriter,
                            slice.endWriter,
                            slice.firstPartition,
                            slice.endPartition,
                            task,
                            task.taskMetrics().createTempShuffleReadMetrics())
                    .read();
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return records.hasNext();
                }

                @Override
                public UnsafeRow next() {
                    return records.next()._2();
                }
            };
        }

        /** The bytes from each writer that has any in the slice. */
        public SortedMap<Integer, Long> sizes(Slice slice) {
            SortedMap<Integer, Long> sizes = new TreeMap<>();
            scala.collection.Iterator<?> executors = SparkEnv.get()
                    .mapOutputTracker()
                    .getMapSizesByExecutorId(
                            handle.shuffleId(),
                            slice.firstWriter,
                            slice.endWriter,
                            slice.firstPartition,
                            slice.endPartition);
            while (executors.hasNext()) {
                scala.collection.Iterator<?> blocks =
                        ((scala.collection.Iterable<?>) ((Tuple2<?, ?>) executors.next())._2()).iterator();
                while (blocks.hasNext()) {
                    Tuple3<?, ?, ?> block = (Tuple3<?, ?, ?>) blocks.next();
                    sizes.merge((Integer) block._3(), (Long) block._2(), Long::sum);
                }
            }
            return sizes;
        }
    }
}

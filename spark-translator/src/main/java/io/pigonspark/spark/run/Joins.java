package io.pigonspark.spark.run;

import io.pigonspark.spark.exchange.JoinTasks;
import io.pigonspark.spark.exchange.Router;
import io.pigonspark.spark.exchange.Shuffle;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.rows.HashJoin;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import scala.Tuple2;

/** The ways to run one join. That of two large inputs is chosen only as their real sizes become known. */
final class Joins {
    /** Beyond this in memory, a side of a partition is likely to take a hash join several passes. */
    private static final long LARGE_PARTITION_BYTES = 128L << 20;

    /** A broadcast table takes several times its rows' bytes, in the driver and in each executor. */
    private static final int HEAPS_PER_REPLICA = 16;

    /** What text is taken to grow by as rows. */
    private static final int GROWTH = 4;

    private final Session session;
    private final Step.Join join;
    private final Input left;
    private final Input right;
    private final long mostBroadcast = SparkInternals.broadcastThreshold();

    /** One side, whose columns begin with its keys. */
    record Input(List<Slot> columns, Dataset<Row> rows, boolean preserved) {}

    Joins(Session session, Step.Join join, Input left, Input right) {
        this.session = session;
        this.join = join;
        this.left = left;
        this.right = right;
    }

    /** Whether Spark needs no shuffle for it. A row of ours cannot begin with one key twice. */
    boolean isSparks() {
        int keys = join.left().keys().size();
        return keys == 0
                || (join.broadcastsRight() && SparkInternals.estimatedBytes(right.rows) <= mostReplicated() / GROWTH)
                || Set.copyOf(join.left().keys()).size() < keys
                || Set.copyOf(join.right().keys()).size() < keys
                || (!right.preserved && SparkInternals.estimatedBytes(right.rows) <= mostBroadcast)
                || (!left.preserved && SparkInternals.estimatedBytes(left.rows) <= mostBroadcast);
    }

    private long mostReplicated() {
        return session.smallestHeap() / HEAPS_PER_REPLICA;
    }

    Dataset<Row> bySpark() {
        return bySpark(left.rows, join.broadcastsRight() ? functions.broadcast(right.rows) : right.rows);
    }

    private Dataset<Row> bySpark(Dataset<Row> leftRows, Dataset<Row> rightRows) {
        Optional<Column> matches = IntStream.range(0, join.left().keys().size())
                .mapToObj(i -> functions
                        .col(join.left().keys().get(i).name())
                        .equalTo(functions.col(join.right().keys().get(i).name())))
                .reduce(Column::and);
        String kind = switch (join.preserved()) {
            case NEITHER -> "inner";
            case LEFT -> "left_outer";
            case RIGHT -> "right_outer";
            case BOTH -> "full_outer";
        };
        return matches.isEmpty() ? leftRows.crossJoin(rightRows) : leftRows.join(rightRows, matches.get(), kind);
    }

    /** The left side's columns and then the right's. The side that is likely the smaller is shuffled first. */
    JavaRDD<InternalRow> bySize(
            JavaRDD<UnsafeRow> leftRows, JavaRDD<UnsafeRow> rightRows, boolean leftIsSmaller, int partitions) {
        boolean leftFirst = leftIsSmaller && !join.broadcastsRight();
        Input first = leftFirst ? left : right;
        Input second = leftFirst ? right : left;
        JavaRDD<UnsafeRow> secondRows = leftFirst ? rightRows : leftRows;
        JoinTasks.Side shuffled = shuffle(first, leftFirst ? leftRows : rightRows, partitions);
        if (!first.preserved
                && shuffled.shuffle().bytesInMemory() <= (join.broadcastsRight() ? mostReplicated() : mostBroadcast)) {
            return handOver(
                    leftFirst,
                    functions.broadcast(dataset(first, shuffled.shuffle().read(session.coalescing()))),
                    dataset(second, secondRows));
        }
        JoinTasks.Side other = shuffle(second, secondRows, partitions);
        return leftFirst ? inEnoughPartitions(shuffled, other) : inEnoughPartitions(other, shuffled);
    }

    /** The partitions were counted by the inputs' files, of which a FLATTEN or a codec can make many times as much. */
    private JavaRDD<InternalRow> inEnoughPartitions(JoinTasks.Side lefts, JoinTasks.Side rights) {
        long enough =
                1 + Math.min(lefts.shuffle().bytesInMemory(), rights.shuffle().bytesInMemory()) / LARGE_PARTITION_BYTES;
        if (enough <= 2L * lefts.sizes().length) {
            return byHash(lefts, rights);
        }
        int partitions = (int) Math.min(Session.MOST_PARTITIONS, 2 * enough);
        return byHash(
                shuffle(left, lefts.shuffle().read(session.coalescing()), partitions),
                shuffle(right, rights.shuffle().read(session.coalescing()), partitions));
    }

    private JavaRDD<InternalRow> byHash(JoinTasks.Side lefts, JoinTasks.Side rights) {
        JoinTasks tasks = JoinTasks.of(lefts, rights, session.coalescing(), session.taskBytes());
        HashJoin.Side leftSide = new HashJoin.Side(left.columns.size(), left.preserved);
        HashJoin.Side rightSide = new HashJoin.Side(right.columns.size(), right.preserved);
        HashJoin holdingLeft = new HashJoin(keyTypes(), leftSide, rightSide, true);
        HashJoin holdingRight = new HashJoin(keyTypes(), rightSide, leftSide, false);
        List<Boolean> holdsLeft = tasks.holdsLeft();
        return lefts.shuffle()
                .read(tasks.left())
                .mapPartitionsWithIndex(
                        (task, rows) -> List.of(new Tuple2<>(task < holdsLeft.size() && holdsLeft.get(task), rows))
                                .iterator(),
                        false)
                .zipPartitions(rights.shuffle().read(tasks.right()), (one, rightRows) -> {
                    Tuple2<Boolean, Iterator<UnsafeRow>> task = one.next();
                    return task._1() ? holdingLeft.join(task._2(), rightRows) : holdingRight.join(rightRows, task._2());
                });
    }

    private JavaRDD<InternalRow> handOver(boolean leftFirst, Dataset<Row> first, Dataset<Row> second) {
        return SparkInternals.rows(leftFirst ? bySpark(first, second) : bySpark(second, first));
    }

    private JoinTasks.Side shuffle(Input side, JavaRDD<UnsafeRow> rows, int partitions) {
        Shuffle shuffle = new Shuffle(
                rows,
                side.columns.size(),
                Router.forJoin(RowOrder.of(RowOrder.leading(keyTypes())), partitions),
                partitions);
        return new JoinTasks.Side(shuffle, shuffle.write(), side.preserved);
    }

    private List<DataType> keyTypes() {
        return join.left().keys().stream().map(Slot::type).toList();
    }

    private Dataset<Row> dataset(Input side, JavaRDD<UnsafeRow> rows) {

        return SparkInternals.dataset(
                session.spark(), Columns.schema(side.columns), Long.MAX_VALUE, () -> Seams.asRows(rows));
    }
}

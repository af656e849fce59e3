package io.pigonspark.spark.run;

import io.pigonspark.spark.exchange.Coalescing;
import io.pigonspark.spark.exchange.Router;
import io.pigonspark.spark.exchange.Shuffle;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.rows.HashJoin;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import java.util.Arrays;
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

/** The ways to run one join. That of two large inputs is chosen only as their real sizes become known. */
final class Joins {
    /** Spark splits a partition that has this many times its share, and sorts where a table would take many passes. */
    private static final int SKEW = 5;

    private static final long LARGE_PARTITION_BYTES = 256L << 20;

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
                || join.broadcastsRight()
                || Set.copyOf(join.left().keys()).size() < keys
                || Set.copyOf(join.right().keys()).size() < keys
                || (!right.preserved && SparkInternals.estimatedBytes(right.rows) <= mostBroadcast)
                || (!left.preserved && SparkInternals.estimatedBytes(left.rows) <= mostBroadcast);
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
        String kind =
                switch (join.preserved()) {
                    case NEITHER -> "inner";
                    case LEFT -> "left_outer";
                    case RIGHT -> "right_outer";
                    case BOTH -> "full_outer";
                };
        return matches.isEmpty() ? leftRows.crossJoin(rightRows) : leftRows.join(rightRows, matches.get(), kind);
    }

    /** The left side's columns and then the right's. The side that is likely the smaller is shuffled first. */
    JavaRDD<InternalRow> bySize(
            JavaRDD<UnsafeRow> leftRows, JavaRDD<UnsafeRow> rightRows, boolean leftFirst, int partitions) {
        Input first = leftFirst ? left : right;
        Input second = leftFirst ? right : left;
        JavaRDD<UnsafeRow> secondRows = leftFirst ? rightRows : leftRows;
        Shuffle firstShuffle = shuffle(first, leftFirst ? leftRows : rightRows, partitions);
        long[] firstSizes = firstShuffle.write();
        if (!first.preserved && Arrays.stream(firstSizes).sum() <= mostBroadcast / session.shuffleCompression()) {
            return handOver(
                    leftFirst,
                    functions.broadcast(dataset(first, firstShuffle.read(session.coalescing()))),
                    dataset(second, secondRows));
        }
        Shuffle secondShuffle = shuffle(second, secondRows, partitions);
        long[] secondSizes = secondShuffle.write();
        long[] sizes = IntStream.range(0, partitions)
                .mapToLong(i -> firstSizes[i] + secondSizes[i])
                .toArray();
        Coalescing coalescing = session.coalescing();
        int[] cuts = coalescing == null ? Coalescing.none(partitions) : coalescing.cuts(sizes);
        JavaRDD<UnsafeRow> firstParts = firstShuffle.read(cuts);
        JavaRDD<UnsafeRow> secondParts = secondShuffle.read(cuts);
        boolean isSkewed = largest(sizes)
                > Math.max(LARGE_PARTITION_BYTES, SKEW * Arrays.stream(sizes).sum() / partitions);
        if (isSkewed
                || Math.min(largest(firstSizes), largest(secondSizes))
                        > LARGE_PARTITION_BYTES / session.shuffleCompression()) {
            return handOver(leftFirst, dataset(first, firstParts), dataset(second, secondParts));
        }
        return largest(firstSizes) <= largest(secondSizes)
                ? byHash(first, firstParts, second, secondParts, leftFirst)
                : byHash(second, secondParts, first, firstParts, !leftFirst);
    }

    private JavaRDD<InternalRow> byHash(
            Input held,
            JavaRDD<UnsafeRow> heldRows,
            Input streamed,
            JavaRDD<UnsafeRow> streamedRows,
            boolean holdsLeft) {
        HashJoin operator = new HashJoin(
                keyTypes(),
                new HashJoin.Side(held.columns.size(), held.preserved),
                new HashJoin.Side(streamed.columns.size(), streamed.preserved),
                holdsLeft);
        return heldRows.zipPartitions(streamedRows, operator::join);
    }

    private JavaRDD<InternalRow> handOver(boolean leftFirst, Dataset<Row> first, Dataset<Row> second) {
        return SparkInternals.rows(leftFirst ? bySpark(first, second) : bySpark(second, first));
    }

    private Shuffle shuffle(Input side, JavaRDD<UnsafeRow> rows, int partitions) {
        return new Shuffle(
                rows,
                side.columns.size(),
                Router.forJoin(RowOrder.of(RowOrder.leading(keyTypes())), partitions),
                partitions);
    }

    private List<DataType> keyTypes() {
        return join.left().keys().stream().map(Slot::type).toList();
    }

    private Dataset<Row> dataset(Input side, JavaRDD<UnsafeRow> rows) {

        return SparkInternals.dataset(
                session.spark(), Columns.schema(side.columns), Long.MAX_VALUE, () -> Seams.asRows(rows));
    }

    private static long largest(long[] sizes) {
        return Arrays.stream(sizes).max().orElse(0);
    }
}

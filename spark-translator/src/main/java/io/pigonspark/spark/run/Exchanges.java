package io.pigonspark.spark.run;

import io.pigonspark.spark.exchange.Coalescing;
import io.pigonspark.spark.exchange.Ranges;
import io.pigonspark.spark.exchange.Router;
import io.pigonspark.spark.exchange.Shuffle;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.rows.Combiner;
import io.pigonspark.spark.rows.MemoryShare;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.rows.RowSorter;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.value.Iterators;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;

/** The work of the steps that bring rows together: what is done before their shuffle, the shuffle, and what after it. */
final class Exchanges {
    private final Session session;
    private final List<Slot> columns;
    private final List<DataType> types;
    private final boolean mayStay;
    private final int count;

    /** Rows go to {@code count} partitions. Those that {@code mayStay} are not shuffled from one partition to one. */
    Exchanges(Session session, List<Slot> columns, int count, boolean mayStay) {
        this.count = count;
        this.session = session;
        this.columns = columns;
        this.types = columns.stream().map(Slot::type).toList();
        this.mayStay = mayStay;
    }

    JavaRDD<UnsafeRow> aggregate(JavaRDD<UnsafeRow> rows, Step.Aggregate step) {
        Combiner combiner = combiner(step);

        if (step.partial() || stays(rows)) {
            return rows.mapPartitions(step.partial() ? combiner::partly : combiner::wholly);
        }
        return new Shuffle(
                        rows.mapPartitions(combiner::partly),
                        types.size(),
                        Router.byHash(RowOrder.of(combiner.keys()), count),
                        count)
                .read(session.coalescing())
                .mapPartitions(combiner::wholly);
    }

    JavaRDD<UnsafeRow> first(JavaRDD<UnsafeRow> rows, int wanted) {
        JavaRDD<UnsafeRow> ofEach = rows.mapPartitions(part -> Iterators.first(part, wanted));
        return stays(rows)
                ? ofEach
                : new Shuffle(ofEach, types.size(), row -> 0, 1)
                        .read((Coalescing) null)
                        .mapPartitions(part -> Iterators.first(part, wanted));
    }

    private Combiner combiner(Step.Aggregate step) {
        List<Integer> sums = new ArrayList<>();
        Map<Step.SortKey, List<Integer>> extremes = new LinkedHashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            Step.Merge merge = step.merges().get(columns.get(column));
            if (merge != null) {
                (merge.first() == null ? sums : extremes.computeIfAbsent(merge.first(), unseen -> new ArrayList<>()))
                        .add(column);
            }
        }
        return new Combiner(
                types,
                step.keys().stream()
                        .map(key -> key(new Step.SortKey(key, true)))
                        .toList(),
                sums,
                extremes.entrySet().stream()
                        .map(extreme -> new Combiner.Extreme(key(extreme.getKey()), extreme.getValue()))
                        .toList());
    }

    /** A sample of the rows {@code skims} the files that they come from. */
    JavaRDD<UnsafeRow> cluster(JavaRDD<UnsafeRow> rows, Step.Cluster step, boolean skims) {
        List<RowOrder.Key> keys = step.keys().stream().map(this::key).toList();
        RowOrder order = step.order().isEmpty()
                ? RowOrder.grouping(keys)
                : RowOrder.of(step.order().stream().map(this::key).toList());
        int width = types.size();

        JavaRDD<UnsafeRow> spread = step.spread() == Step.Spread.IN_PLACE || stays(rows)
                ? rows
                : new Shuffle(rows, width, count == 1 ? row -> 0 : router(rows, step.spread(), keys, skims), count)
                        .read(step.partitions() == 0 ? session.coalescing() : null);
        return keys.isEmpty() && step.order().isEmpty()
                ? spread
                : spread.mapPartitions(part -> new RowSorter(width, order, MemoryShare.whole())
                        .addAll(part)
                        .sorted());
    }

    static int partitions(Session session, Step.Cluster step) {
        if (step.spread() == Step.Spread.ONE_IF_SMALL) {
            return 1;
        }
        return step.partitions() == Step.Cluster.AS_IN_PIG
                ? session.pigsReducers()
                : step.partitions() > 0 ? step.partitions() : session.shufflePartitions();
    }

    private Router router(JavaRDD<UnsafeRow> rows, Step.Spread spread, List<RowOrder.Key> keys, boolean skims) {
        if (spread == Step.Spread.BY_RANGE) {
            return Ranges.of(rows, types, keys, count, skims);
        }
        if (spread == Step.Spread.BY_NUMBER) {
            return Router.byNumberIn(keys.get(0).column());
        }
        return keys.isEmpty() ? Router.byTask(count) : Router.byHash(RowOrder.of(keys), count);
    }

    private boolean stays(JavaRDD<UnsafeRow> rows) {
        return mayStay && count == 1 && rows.getNumPartitions() == 1;
    }

    private RowOrder.Key key(Step.SortKey key) {
        return key.in(columns);
    }
}

package io.pigonspark.spark.run;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.nested.BagEvaluator;
import io.pigonspark.spark.program.Demand;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.program.Repeatability;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.rows.RowBlock;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** Turns the steps of a Spark program into Datasets. */
final class Interpreter implements Step.Visitor<Dataset<Row>>, AutoCloseable {
    /** Spark's limit gathers its rows in one task, and after a sort in one heap. */
    private static final long MOST_GATHERED = 100_000;

    /** As a number of partitions, those that the rows have. */
    private static final int IN_PLACE = 0;

    /** No slot has this name. */
    private static final String POSITION = "_position";

    private final Session session;
    private final Demand demand;
    private final Function<Loader, Loader.Input> inputs;
    private final Columns columns;
    private final IdentityHashMap<Step, Built> built = new IdentityHashMap<>();
    private final Seams seams;
    private final List<JavaRDD<?>> kept = Collections.synchronizedList(new ArrayList<>());

    /** The depth of the inputs that the step in hand has asked for. */
    private Depth beneath = Depth.NONE;

    private record Built(Dataset<Row> dataset, Depth depth) {}

    Interpreter(Session session, Demand demand, Function<Loader, Loader.Input> inputs) {
        this.session = session;
        this.demand = demand;
        this.seams = new Seams(session);
        this.inputs = inputs;
        this.columns = new Columns(session, this);
    }

    Session session() {
        return session;
    }

    Columns columns() {
        return columns;
    }

    /** The rows of a step, with these columns in this order. */
    JavaRDD<InternalRow> rows(Step step, List<Slot> slots) {
        return later(step, slots).get();
    }

    /** The same rows, whose shuffles run only once they are asked for. */
    Supplier<JavaRDD<InternalRow>> later(Step step, List<Slot> slots) {
        return seams.leave(step, dataset(step, slots), "", UnaryOperator.identity());
    }

    String explain(Step step, List<Slot> slots) {
        return seams.explain(() -> rows(step, slots));
    }

    BagEvaluator evaluator(NestedProgram program, List<Slot> members) {
        return EvaluatorCompiler.compile(columns, demand, program, members);
    }

    private Dataset<Row> dataset(Step step) {
        Built known = built.get(step);
        if (known == null) {
            Depth outer = beneath;
            beneath = Depth.NONE;
            Dataset<Row> dataset = step.accept(this);
            // A limit must see the sort beneath it, so only these steps end a plan.
            if (beneath.isTall() && (step instanceof Step.Select || step instanceof Step.Filter)) {
                dataset = through(step, dataset, dataset.schema(), UnaryOperator.identity());
            }
            known = new Built(dataset, beneath.afterStep());
            built.put(step, known);
            beneath = outer;
        }
        beneath = beneath.max(known.depth);
        return known.dataset;
    }

    private Dataset<Row> dataset(Step step, List<Slot> slots) {
        return selected(dataset(step), slots);
    }

    private Dataset<Row> selected(Dataset<Row> dataset, List<Slot> slots) {
        return List.of(dataset.columns()).equals(names(slots)) ? dataset : dataset.select(columns.of(slots));
    }

    @Override
    public Dataset<Row> scan(Step.Scan scan) {
        Map<String, Loader.Column> wanted = new LinkedHashMap<>();
        demand.of(scan)
                .forEach(slot ->
                        wanted.put(slot.name(), requireNonNull(scan.columns().get(slot))));
        try {
            return inputs.apply((Loader) scan.load().source()).read(session, scan.load(), wanted);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Dataset<Row> members(Step.Members members) {
        throw new IllegalArgumentException("the rows of a bag are no Dataset");
    }

    @Override
    public Dataset<Row> select(Step.Select select) {
        Dataset<Row> input = dataset(select.input());
        List<Slot> wanted = demand.of(select);
        if (wanted.stream().noneMatch(select.computed()::containsKey)) {
            return input;
        }
        return input.select(
                wanted.stream().map(slot -> named(slot, select.computed())).toArray(Column[]::new));
    }

    private Column named(Slot slot, Map<Slot, Formula> formulas) {
        Formula formula = formulas.get(slot);
        return formula == null ? columns.of(slot) : columns.of(formula).as(slot.name());
    }

    @Override
    public Dataset<Row> filter(Step.Filter filter) {
        return dataset(filter.input()).filter(columns.of(filter.condition()));
    }

    @Override
    public Dataset<Row> explode(Step.Explode explode) {
        Stream<Column> others = demand.of(explode).stream()
                .filter(slot -> !slot.equals(explode.member()))
                .map(columns::of);
        Column member = functions
                .explode(columns.of(explode.array()))
                .as(explode.member().name());
        return dataset(explode.input())
                .select(Stream.concat(others, Stream.of(member)).toArray(Column[]::new));
    }

    @Override
    public Dataset<Row> sort(Step.Sort sort) {
        return clustered(
                sort, new Step.Cluster(sort.origin(), sort.input(), sort.keys(), sort.keys(), Step.Spread.BY_RANGE, 0));
    }

    /** The rows of a step that are sampled or counted before they are read. The user's code sees each once. */
    private Dataset<Row> readTwice(Step step) {
        return Repeatability.ofLastStage(step) ? dataset(step) : kept(step, demand.of(step));
    }

    private Column[] ordered(List<Step.SortKey> keys) {
        return keys.stream()
                .map(key -> key.ascending()
                        ? columns.of(key.slot()).asc()
                        : columns.of(key.slot()).desc())
                .toArray(Column[]::new);
    }

    @Override
    public Dataset<Row> limit(Step.Limit limit) {
        // While a program is only explained, a scalar has no value.
        Columns.Count given =
                seams.onlyExplain() && limit.count().flattened().stream().anyMatch(Formula.Subquery.class::isInstance)
                        ? new Columns.Count(1, null)
                        : columns.count(limit);
        long count = given.rows();
        List<Slot> wanted = demand.of(limit);
        DataError fault = given.fault();
        if (fault != null) {
            return through(
                    limit.input(),
                    dataset(limit.input(), wanted),
                    Columns.schema(wanted),
                    rows -> rows.map(row -> {
                        throw fault;
                    }));
        }
        if (count <= MOST_GATHERED && !session.context().isLocal()) {
            return sameFirstRowsEachTime(limit, (int) count);
        }
        if (count <= MOST_GATHERED) {
            // The first rows of a sort are found without a sample.
            return (limit.input() instanceof Step.Sort sort
                            ? dataset(sort.input()).sort(ordered(sort.keys()))
                            : dataset(limit.input()))
                    .limit((int) count);
        }
        return through(
                limit.input(),
                readTwice(limit.input()).select(columns.of(wanted)),
                Columns.schema(wanted),
                rows -> rows.zipWithIndex()
                        .filter(numbered -> numbered._2() < count)
                        .keys());
    }

    /** Spark's limit takes rows as they arrive, and so others when its task runs again. */
    private Dataset<Row> sameFirstRowsEachTime(Step.Limit limit, int count) {
        List<Slot> wanted = demand.of(limit);
        if (limit.input() instanceof Step.Sort sort) {
            Column[] keys = ArrayUtils.add(ordered(sort.keys()), functions.col(POSITION));
            return dataset(sort.input())
                    .withColumn(POSITION, functions.monotonically_increasing_id())
                    .sort(keys)
                    .limit(count)
                    .select(columns.of(wanted));
        }
        return exchange(
                limit.input(),
                dataset(limit.input(), wanted),
                wanted,
                1,
                "take the first " + count,
                (exchanges, rows) -> exchanges.first(rows, count));
    }

    @Override
    public Dataset<Row> distinct(Step.Distinct distinct) {
        return merged(
                distinct, new Step.Aggregate(distinct.origin(), distinct.input(), distinct.keys(), Map.of(), false));
    }

    @Override
    public Dataset<Row> aggregate(Step.Aggregate aggregate) {
        return merged(aggregate, aggregate);
    }

    private Dataset<Row> merged(Step step, Step.Aggregate how) {
        List<Slot> slots = withKeys(step, Demand.keysOf(how, demand.of(step)));
        return exchange(
                how.input(),
                dataset(how.input(), slots),
                slots,
                how.partial() ? IN_PLACE : how.keys().isEmpty() ? 1 : session.shufflePartitions(),
                (how.partial() ? "combine" : "combine, shuffle and merge") + " by " + names(how.keys()),
                (exchanges, rows) -> exchanges.aggregate(rows, how));
    }

    private List<Slot> withKeys(Step step, List<Slot> keys) {
        return Stream.concat(demand.of(step).stream(), keys.stream()).distinct().toList();
    }

    private static List<String> names(List<Slot> slots) {
        return slots.stream().map(Slot::name).toList();
    }

    @Override
    public Dataset<Row> join(Step.Join join) {
        Joins.Input left = input(
                join.left(), join.preserved() == Operator.JoinSide.LEFT || join.preserved() == Operator.JoinSide.BOTH);
        Joins.Input right = input(
                join.right(),
                join.preserved() == Operator.JoinSide.RIGHT || join.preserved() == Operator.JoinSide.BOTH);
        Joins joins = new Joins(session, join, left, right);
        if (joins.isSparks()) {
            return joins.bySpark();
        }
        long leftBytes = SparkInternals.estimatedBytes(left.rows());
        long rightBytes = SparkInternals.estimatedBytes(right.rows());
        int partitions = session.shufflePartitions();
        Depth ofInputs = beneath;
        Supplier<JavaRDD<InternalRow>> leftRows = lazily(
                join.left().step(), left.rows(), "join by " + names(join.left().keys()), rows -> rows);
        beneath = ofInputs;
        Supplier<JavaRDD<InternalRow>> rightRows = lazily(
                join.right().step(),
                right.rows(),
                "join by " + names(join.right().keys()),
                rows -> rows);
        return seams.enter(
                Columns.schema(Stream.concat(left.columns().stream(), right.columns().stream())
                        .toList()),
                Long.MAX_VALUE,
                new Once<>(() -> seams.onlyExplain()
                        ? leftRows.get().union(rightRows.get())
                        : joins.bySize(
                                Seams.inBytes(leftRows.get()),
                                Seams.inBytes(rightRows.get()),
                                leftBytes <= rightBytes,
                                partitions)));
    }

    private Joins.Input input(Step.Side side, boolean preserved) {
        List<Slot> slots = Stream.concat(
                        side.keys().stream(), demand.of(side.step()).stream().filter(side.columns()::contains))
                .distinct()
                .toList();
        return new Joins.Input(slots, dataset(side.step(), slots), preserved);
    }

    @Override
    public Dataset<Row> union(Step.Union union) {
        List<Slot> slots = demand.of(union);
        Dataset<Row> rows = union.inputs().stream()
                .map(input -> dataset(input, slots))
                .reduce(Dataset::union)
                .orElseThrow();
        // Catalyst fails on a filter over a union if it has found that a nested field is never null.
        boolean isNested =
                slots.stream().anyMatch(slot -> slot.type() instanceof StructType || slot.type() instanceof ArrayType);
        return isNested ? through(union, rows, Columns.schema(slots), UnaryOperator.identity()) : rows;
    }

    @Override
    public Dataset<Row> cluster(Step.Cluster cluster) {
        return cluster.spread() == Step.Spread.ONE_IF_SMALL && !session.isSmall()
                ? dataset(cluster.input())
                : clustered(cluster, cluster);
    }

    private Dataset<Row> clustered(Step step, Step.Cluster how) {
        List<Slot> keys = Stream.concat(how.keys().stream(), how.order().stream())
                .map(Step.SortKey::slot)
                .distinct()
                .toList();
        List<Slot> slots = withKeys(step, keys);
        int count = Exchanges.partitions(session, how);
        boolean samples = how.spread() == Step.Spread.BY_RANGE && count > 1;
        boolean skims = samples && session.isLarge() && Repeatability.comesStraightFromFiles(how.input());
        boolean inPlace = how.spread() == Step.Spread.IN_PLACE;
        return exchange(
                how.input(),
                selected(samples ? readTwice(how.input()) : dataset(how.input()), slots),
                slots,
                inPlace ? IN_PLACE : count,
                (inPlace ? "sort" : "shuffle and sort") + " by " + names(keys),
                (exchanges, rows) -> exchanges.cluster(rows, how, skims));
    }

    /** Work of ours that keeps the columns. A shuffle cuts the lineage, and is left out only where nothing can tell. */
    private Dataset<Row> exchange(
            Step input,
            Dataset<Row> rows,
            List<Slot> slots,
            int partitions,
            String description,
            BiFunction<Exchanges, JavaRDD<UnsafeRow>, JavaRDD<UnsafeRow>> work) {
        boolean mayStay = session.isSmall() && !beneath.isOld() && Repeatability.ofLastStage(input);
        if (partitions != IN_PLACE && !mayStay) {
            beneath = Depth.NONE;
        }
        Exchanges exchanges = new Exchanges(session, slots, partitions, mayStay);
        Supplier<JavaRDD<InternalRow>> result =
                lazily(input, rows, description, given -> Seams.asRows(work.apply(exchanges, Seams.inBytes(given))));
        return seams.enterInBytes(Columns.schema(slots), SparkInternals.estimatedBytes(rows), result);
    }

    @Override
    public Dataset<Row> perPartition(Step.PerPartition step) {
        PartitionOperator operator = step.operator();
        return through(
                step.input(),
                selected(operator.readsTwice() ? readTwice(step.input()) : dataset(step.input()), step.reads()),
                Columns.schema(step.outputs()),
                operator.prepare(program -> evaluator(program, step.reads()), session.site(step.origin())));
    }

    @Override
    public Dataset<Row> keep(Step.Keep keep) {
        return kept(keep.input(), demand.of(keep));
    }

    private Dataset<Row> kept(Step step, List<Slot> wanted) {
        Dataset<Row> dataset = dataset(step, wanted);
        return seams.enterInBytes(
                Columns.schema(wanted), SparkInternals.estimatedBytes(dataset), lazily(step, dataset, "keep", rows -> {
                    JavaRDD<byte[]> blocks =
                            rows.mapPartitions(RowBlock::blocks).persist(StorageLevel.MEMORY_AND_DISK());
                    kept.add(blocks);
                    int width = wanted.size();
                    return Seams.asRows(blocks.mapPartitions(part -> RowBlock.rows(width, part, ByteBuffer::wrap)));
                }));
    }

    private Dataset<Row> through(
            Step step, Dataset<Row> rows, StructType output, UnaryOperator<JavaRDD<InternalRow>> operator) {
        return seams.enter(output, SparkInternals.estimatedBytes(rows), lazily(step, rows, "", operator));
    }

    /** Work of ours on a Dataset's rows, behind a cut of their lineage if that has grown long. */
    private Supplier<JavaRDD<InternalRow>> lazily(
            Step step, Dataset<Row> rows, String description, UnaryOperator<JavaRDD<InternalRow>> work) {
        UnaryOperator<JavaRDD<InternalRow>> cut = beneath.isOld() ? Depth::cutLineage : UnaryOperator.identity();
        beneath = beneath.afterStepOfOurs();
        return seams.leave(step, rows, description, given -> work.apply(cut.apply(given)));
    }

    @Override
    public void close() {
        kept.forEach(rows -> rows.unpersist(false));
        session.close();
    }
}

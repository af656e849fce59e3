package io.pigonspark.spark.run;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.nested.BagEvaluator;
import io.pigonspark.spark.program.Demand;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.program.Repeatability;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Turns the steps of a Spark program into Datasets. */
final class Interpreter implements Step.Visitor<Dataset<Row>>, AutoCloseable {
    /** Spark's limit gathers its rows in one task, and after a sort in one heap. */
    private static final long MOST_GATHERED = 100_000;

    private final Session session;
    private final Demand demand;
    private final Function<Loader, Loader.Input> inputs;
    private final Columns columns;
    private final IdentityHashMap<Step, Built> built = new IdentityHashMap<>();
    private final List<JavaRDD<InternalRow>> kept = Collections.synchronizedList(new ArrayList<>());

    /** While a program is only explained, Spark's plans for its parts. Nothing is run then. */
    private @Nullable List<String> explained;

    /** The depth of the inputs that the step in hand has asked for. */
    private Depth beneath = Depth.NONE;

    private record Built(Dataset<Row> dataset, Depth depth) {}

    Interpreter(Session session, Demand demand, Function<Loader, Loader.Input> inputs) {
        this.session = session;
        this.demand = demand;
        this.inputs = inputs;
        this.columns = new Columns(session, this);
    }

    Session session() {
        return session;
    }

    /** The rows of a step, with these columns in this order. */
    JavaRDD<InternalRow> rows(Step step, List<Slot> slots) {
        Dataset<Row> dataset = dataset(step, slots);
        return explained == null ? SparkInternals.rows(dataset) : explained(step, dataset, explained);
    }

    /** Spark's plans: one for each step of ours that Catalyst cannot see through, and one for the rest. */
    String explain(Step step, List<Slot> slots) {
        List<String> plans = new ArrayList<>();
        explained = plans;
        rows(step, slots);
        return String.join("\n", plans);
    }

    private JavaRDD<InternalRow> explained(Step step, Dataset<Row> dataset, List<String> plans) {
        String plan = SparkInternals.physicalPlan(dataset);
        plans.add("== Spark plan up to " + step.origin().alias() + " ==\n" + plan);
        return session.context().emptyRDD();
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

    Dataset<Row> dataset(Step step, List<Slot> slots) {
        Dataset<Row> dataset = dataset(step);
        return List.of(dataset.columns()).equals(slots.stream().map(Slot::name).toList())
                ? dataset
                : dataset.select(columns.of(slots));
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
        return readTwice(sort.input()).sort(ordered(sort.keys()));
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
        long count =
                explained != null && limit.count().flattened().stream().anyMatch(Formula.Subquery.class::isInstance)
                        ? 1
                        : columns.count(limit);
        if (count <= MOST_GATHERED) {
            // The first rows of a sort are found without a sample.
            return (limit.input() instanceof Step.Sort sort && !Repeatability.ofLastStage(sort.input())
                            ? dataset(sort.input()).sort(ordered(sort.keys()))
                            : dataset(limit.input()))
                    .limit((int) count);
        }
        List<Slot> wanted = demand.of(limit);
        return through(
                limit.input(),
                readTwice(limit.input()).select(columns.of(wanted)),
                Columns.schema(wanted),
                rows -> rows.zipWithIndex()
                        .filter(numbered -> numbered._2() < count)
                        .keys());
    }

    @Override
    public Dataset<Row> distinct(Step.Distinct distinct) {
        List<Slot> slots = Stream.concat(distinct.keys().stream(), demand.of(distinct).stream())
                .distinct()
                .toList();
        return dataset(distinct.input(), slots)
                .dropDuplicates(distinct.keys().stream().map(Slot::name).toArray(String[]::new));
    }

    @Override
    public Dataset<Row> aggregate(Step.Aggregate aggregate) {
        List<Column> wanted = demand.of(aggregate).stream()
                .filter(aggregate.aggregates()::containsKey)
                .map(slot -> named(slot, aggregate.aggregates()))
                .toList();
        if (wanted.isEmpty()) {
            return dataset(aggregate.input(), aggregate.keys()).distinct();
        }
        return dataset(aggregate.input())
                .groupBy(columns.of(aggregate.keys()))
                .agg(wanted.get(0), wanted.stream().skip(1).toArray(Column[]::new));
    }

    @Override
    public Dataset<Row> join(Step.Join join) {
        Dataset<Row> left = dataset(join.left().step(), demand.of(join.left().step()));
        Dataset<Row> right = dataset(join.right().step(), demand.of(join.right().step()));
        Optional<Column> matches = IntStream.range(0, join.left().keys().size())
                .mapToObj(i -> columns.of(join.left().keys().get(i))
                        .equalTo(columns.of(join.right().keys().get(i))))
                .reduce(Column::and);
        String kind =
                switch (join.preserved()) {
                    case NEITHER -> "inner";
                    case LEFT -> "left_outer";
                    case RIGHT -> "right_outer";
                    case BOTH -> "full_outer";
                };
        return matches.isEmpty()
                ? left.crossJoin(right)
                : left.join(join.broadcastsRight() ? functions.broadcast(right) : right, matches.get(), kind);
    }

    @Override
    public Dataset<Row> union(Step.Union union) {
        return union.inputs().stream()
                .map(input -> dataset(input, demand.of(union)))
                .reduce(Dataset::union)
                .orElseThrow();
    }

    @Override
    public Dataset<Row> cluster(Step.Cluster cluster) {
        int count = cluster.partitions() == Step.Cluster.AS_IN_PIG ? session.pigsReducers() : cluster.partitions();
        Dataset<Row> input = (cluster.spread() == Step.Spread.BY_RANGE && count > 1
                        ? readTwice(cluster.input())
                        : dataset(cluster.input()))
                .select(columns.of(demand.of(cluster)));
        Column[] keys =
                columns.of(cluster.keys().stream().map(Step.SortKey::slot).toList());
        Column[] order = ordered(cluster.order());
        Dataset<Row> spread =
                switch (cluster.spread()) {
                    case BY_HASH ->
                        keys.length == 0
                                ? input.repartition(count)
                                : count > 0 ? input.repartition(count, keys) : input.repartition(keys);
                    case BY_RANGE -> input.repartitionByRange(count, ordered(cluster.keys()));
                    case IN_PLACE -> input;
                    case ONE_IF_SMALL -> session.isSmall() ? input.repartition(1) : input;
                };
        boolean sorts = order.length > 0 && (cluster.spread() != Step.Spread.ONE_IF_SMALL || session.isSmall());
        return sorts ? spread.sortWithinPartitions(order) : spread;
    }

    @Override
    public Dataset<Row> perPartition(Step.PerPartition step) {
        PartitionOperator operator = step.operator();
        return through(
                step.input(),
                operator.readsTwice()
                        ? readTwice(step.input()).select(columns.of(step.reads()))
                        : dataset(step.input(), step.reads()),
                Columns.schema(step.outputs()),
                operator.prepare(program -> evaluator(program, step.reads()), session.site(step.origin())));
    }

    @Override
    public Dataset<Row> keep(Step.Keep keep) {
        return kept(keep.input(), demand.of(keep));
    }

    private Dataset<Row> kept(Step step, List<Slot> wanted) {
        return through(step, dataset(step, wanted), Columns.schema(wanted), rows -> {
            JavaRDD<InternalRow> copies = rows.map(InternalRow::copy).persist(StorageLevel.MEMORY_AND_DISK());
            kept.add(copies);
            return copies;
        });
    }

    private Dataset<Row> through(
            Step step, Dataset<Row> rows, StructType output, UnaryOperator<JavaRDD<InternalRow>> operator) {
        UnaryOperator<JavaRDD<InternalRow>> cut = beneath.isOld() ? Depth::cutLineage : UnaryOperator.identity();
        beneath = beneath.afterStepOfOurs();
        return SparkInternals.dataset(
                session.spark(),
                output,
                SparkInternals.estimatedBytes(rows),
                () -> explained == null
                        ? operator.apply(cut.apply(SparkInternals.rows(rows)))
                        : explained(step, rows, explained));
    }

    @Override
    public void close() {
        kept.forEach(rows -> rows.unpersist(false));
        session.close();
    }
}

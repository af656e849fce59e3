package io.pigonspark.spark.run;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.plan.PlanText;
import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.rewrite.Rewriter;
import io.pigonspark.planner.rewrite.Rule;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.natural.ForCaller;
import io.pigonspark.spark.lowering.Lowered;
import io.pigonspark.spark.lowering.ProgramCode;
import io.pigonspark.spark.lowering.StoredGroups;
import io.pigonspark.spark.lowering.Tracing;
import io.pigonspark.spark.lowering.Translator;
import io.pigonspark.spark.program.Demand;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.shipping.TaskEnd;
import java.io.IOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The outputs that are planned together, so that what they share is computed once. Several threads may store at once. */
public final class Batch implements AutoCloseable {

    /** Up to here, a STORE has the key order of Pig's one reducer although the script did not ask for it. */
    private static final long SORTED_FOR_FREE = 1L << 20;

    private final Supplier<SparkSession> spark;
    private final Settings settings;
    private final Demand demand = new Demand();
    private final IdentityHashMap<Relation, Relation> plans = new IdentityHashMap<>();
    private final Translator translator;
    private final Map<Loader, Loader.Input> inputs = new HashMap<>();
    private @Nullable Interpreter interpreter;

    private interface Action<T> {
        T run(Interpreter interpreter, Relation plan, long inputBytes) throws IOException;
    }

    /** Spark is asked for only once an output's inputs have been found. */
    public Batch(Supplier<SparkSession> spark, Settings settings, List<Rule> rules, List<Relation> outputs) {
        this.spark = spark;
        this.settings = settings;
        Rewriter rewriter = new Rewriter(rules, outputs);
        List<Relation> rewritten = outputs.stream()
                .map(output -> plans.computeIfAbsent(output, rewriter::rewrite))
                .toList();
        translator = new Translator(rewritten, settings.defaultParallel(), false);
        // What is shared must have the columns of all who use it, the hidden sort keys included.
        rewritten.forEach(plan -> needed(translator.inPigsOrder(plan)));
    }

    /** Stores one of the outputs, and gives the number of its rows. */
    public long store(Relation output, Storer storer, Span statement) {
        return run(output, statement, (steps, plan, bytes) -> {
            Lowered rows;
            Optional<StoredGroups> groups;
            Supplier<JavaRDD<InternalRow>> planned;
            synchronized (this) {
                Lowered computed = translator.lower(plan);
                groups = StoredGroups.of(computed, bytes <= SORTED_FOR_FREE);
                rows = needed(groups.map(StoredGroups::rows)
                        .orElseGet(() -> computed.ordering().parts() > 0
                                ? translator.inParts(plan)
                                : inOrderIfSmall(plan, bytes)));
                planned = steps.later(rows.step(), rows.columns());
            }
            JavaRDD<InternalRow> given;
            try {
                given = groups.isPresent() ? planned.get().map(groups.get().bags()::of) : planned.get();
            } catch (Exception e) {
                // Spark throws its checked exceptions undeclared.
                storer.failedBeforeStore(e);
                throw e;
            }
            long stored = storer.store(
                    steps.session(),
                    ended(given),
                    output.schema(),
                    new OutputFolder.Parts(rows.shuffled(), rows.ordering().parts()));
            for (Relation node : Plans.nodes(plan)) {
                if (node instanceof Relation.Streamed stream) {
                    ((ProgramCode) stream.program()).deliverFiles(storer.path());
                }
            }
            return stored;
        });
    }

    /** Prints one of the outputs for as long as {@code out} takes more. */
    public void dump(Relation output, Predicate<byte[]> out, Span statement) {
        run(output, statement, (steps, plan, bytes) -> {
            Lowered rows = needed(translator.inPigsOrder(plan));
            return Printing.print(steps.rows(rows.step(), rows.columns()), output.schema(), out);
        });
    }

    /** The first rows that a DUMP would print. No more of the input is read than they need. */
    public List<Glimpse> preview(Relation output, int count, Span statement) {
        return run(output, statement, (steps, plan, bytes) -> {
            Lowered rows = translator.inPigsOrder(plan);
            Step first = rows.step() instanceof Step.Sort sort
                    ? new Step.Limit(sort.origin(), sort, new Formula.Literal((long) count, DataTypes.LongType))
                    : rows.step();
            demand.need(first, rows.columns());
            return Glimpse.ofRows(steps.rows(first, rows.columns()), output.schema())
                    .take(count);
        });
    }

    /**
     * One of the outputs in Spark's natural types, for the caller's own jobs to read. Its shuffles run now. The batch
     * needs no closing after this: Spark lets go of what it has kept once nothing refers to the rows.
     */
    public JavaRDD<InternalRow> handOver(Relation output, StructType natural, Span statement) {
        return run(output, statement, (steps, plan, bytes) -> {
            try (Session session = steps.session()) {
                Lowered rows = needed(inOrderIfSmall(plan, bytes));
                JavaRDD<InternalRow> converted = new ForCaller()
                        .rows(
                                ended(steps.rows(rows.step(), rows.columns())),
                                ForCaller.columns(output.schema()),
                                natural,
                                settings.zone());
                List<String> places = session.places();
                return converted.mapPartitions(part -> new PlacedErrors(part, places));
            }
        });
    }

    /** Our plan and Spark's for one of the outputs. No data is read. */
    public String explain(Relation output, Span statement) {
        return run(output, statement, (steps, plan, bytes) -> {
            Lowered rows = needed(translator.lower(plan));
            return Secrets.masked(PlanText.of(plan) + "\n" + steps.explain(rows.step(), rows.columns()));
        });
    }

    /** A few rows that flow through every step up to one of the outputs, which must have been planned without rewrites. */
    public String illustrate(Relation output, Span statement) {
        return run(output, statement, (steps, plan, bytes) -> {
            List<Relation> statements = Plans.statements(plan);
            Translator tracing = new Translator(statements, 0, true);
            IdentityHashMap<Relation, List<Formula.Slot>> columns = new IdentityHashMap<>();
            for (Relation step : statements) {
                Lowered rows = tracing.lower(step);
                columns.put(
                        step,
                        Stream.concat(rows.columns().stream(), Stream.of(Tracing.TRACE))
                                .toList());
                demand.need(rows.step(), columns.get(step));
            }
            IdentityHashMap<Relation, JavaRDD<InternalRow>> rows = new IdentityHashMap<>();
            statements.forEach(
                    step -> rows.put(step, steps.rows(tracing.lower(step).step(), requireNonNull(columns.get(step)))));
            return new Illustration(rows::get).of(statements);
        });
    }

    /** What has happened to the rows so far. */
    public synchronized List<Finding> findings() {
        return interpreter == null
                ? List.of()
                : interpreter.session().findings().value();
    }

    private Lowered inOrderIfSmall(Relation plan, long inputBytes) {
        return inputBytes <= SORTED_FOR_FREE ? translator.inPigsOrder(plan) : translator.lower(plan);
    }

    private JavaRDD<InternalRow> ended(JavaRDD<InternalRow> rows) {
        return settings.userCode().isUsed() ? rows.mapPartitions(TaskEnd::after) : rows;
    }

    private Lowered needed(Lowered rows) {
        demand.need(rows.step(), rows.columns());
        return rows;
    }

    private <T> T run(Relation output, Span statement, Action<T> action) {
        Relation plan = requireNonNull(plans.get(output));
        long bytes = Loader.allOf(plan).stream()
                .mapToLong(loader -> input(loader).bytes())
                .sum();
        try {
            Interpreter steps = interpreter();
            return steps.session()
                    .work(
                            output.origin().alias() + " (" + statement + ")",
                            bytes,
                            () -> action.run(steps, plan, bytes));
        } catch (Exception e) { // Spark throws its checked exceptions undeclared.
            throw explained(e, statement);
        }
    }

    private synchronized Interpreter interpreter() {
        if (interpreter == null) {
            interpreter = new Interpreter(new Session(spark.get(), settings), demand, this::input);
        }
        return interpreter;
    }

    private synchronized Loader.Input input(Loader loader) {
        return inputs.computeIfAbsent(loader, Loader::open);
    }

    private synchronized ScriptError explained(Exception failure, Span statement) {
        settings.cancellation().check();
        return Failures.explained(failure, statement, interpreter == null ? null : interpreter.session());
    }

    @Override
    public synchronized void close() {
        if (interpreter != null) {
            interpreter.close();
        }
    }
}

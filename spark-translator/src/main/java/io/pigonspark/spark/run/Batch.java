package io.pigonspark.spark.run;

import org.slf4j.LoggerFactory;
import java.util.ArrayList;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.session.Causes;
import java.util.function.Consumer;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.program.Demand;
import io.pigonspark.parser.source.ErrorCode;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.apache.spark.sql.catalyst.InternalRow;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import java.util.LinkedHashMap;
import java.util.List;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.lowering.Lowered;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Plans;
import java.util.function.Predicate;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.rewrite.Rewriter;
import io.pigonspark.planner.rewrite.Rule;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.parser.source.Span;
import org.apache.spark.sql.SparkSession;
import io.pigonspark.spark.format.Storer;
import java.util.stream.Stream;
import java.util.function.Supplier;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.lowering.Translator;
import static java.util.Objects.requireNonNull;
/** The outputs that are planned together, so that what they share is computed once. */
public final class Batch implements AutoCloseable {
    private static final int DUMP_CHUNK = 64 << 10;

    private final Supplier<SparkSession> spark;
    private final Settings settings;
    private final Demand demand = new Demand();
    private final IdentityHashMap<Relation, Relation> plans = new IdentityHashMap<>();
    private final Translator translator;
    private final Map<Loader, Loader.Input> inputs = new LinkedHashMap<>();
    private @Nullable Session session;
    private @Nullable Interpreter interpreter;

    private interface Action {
        long run(Session session, JavaRDD<InternalRow> rows, Lowered plan) throws IOException;
    }

    /** Spark is asked for only once an output's inputs have been found. */
    public Batch(Supplier<SparkSession> spark, Settings settings, List<Rule> rules, List<Relation> outputs) {
        this.spark = spark;
        this.settings = settings;
        Rewriter rewriter = new Rewriter(rules);
        List<Relation> rewritten = outputs.stream().map(output -> plans.computeIfAbsent(output, rewriter::rewrite)).toList();
        translator = new Translator(rewritten);
        rewritten.stream().map(translator::lower).forEach(rows -> demand.need(rows.step(), rows.columns()));
    }

    /** Stores one of the outputs, and gives the number of its rows. */
    public long store(Relation output, Storer storer, Span statement) {
        return run(output, statement, (open, rows, plan) -> storer.store(open, rows, output.schema(), plan.shuffled()));
    }

    /** Prints one of the outputs for as long as {@code out} takes more, holding one partition at a time. */
 public void dump(Relation output, Predicate<byte[]> out, Span statement) {
        Schema schema = output.schema();
        run(output, statement, (open, rows, plan) -> {
            Iterator<byte[]> chunks = rows.mapPartitions(part -> printed(part, schema)).toLocalIterator();
boolean wanted = true;
while (wanted && chunks.hasNext()) { wanted = out.test(chunks.next()); }
            return 0;
        });
    }

    /** The inputs that have been opened so far. */
    public List<Loader.Input> inputs() {
        return List.copyOf(inputs.values());
    }

    private static Iterator<byte[]> printed(Iterator<InternalRow> rows, Schema schema) {
        List<byte[]> chunks = new ArrayList<>();
        ByteSink text = new ByteSink();
        Consumer<InternalRow> format = new TextFormatter(text, true).tuple(schema);
        while (rows.hasNext()) {
            format.accept(rows.next());
            text.add('\n');
            if (text.length() >= DUMP_CHUNK || !rows.hasNext()) {
                chunks.add(text.toArray());
                text.clear();
            }
        }
        return chunks.iterator();
    }

    private long run(Relation output, Span statement, Action action) {
        Relation plan = requireNonNull(plans.get(output));
        long bytes = Plans.nodes(plan).stream()
                .flatMap(node -> node instanceof Relation.Load load ? Stream.of(input((Loader) load.source())) : Stream.empty())
                .mapToLong(Loader.Input::bytes)
                .sum();
        try {
            if (session == null || interpreter == null) {
                session = new Session(spark.get(), settings);
                interpreter = new Interpreter(session, demand, this::input);
            }
            session.expectInput(bytes);
            session.context().setJobDescription(output.origin().alias() + " (" + statement + ")");
            Lowered rows = translator.lower(plan);
            return action.run(session, interpreter.rows(rows.step(), rows.columns()), rows);
        } catch (Exception e) { // Spark throws its checked exceptions undeclared.
            throw explained(e, statement);
        }
    }

    private Loader.Input input(Loader loader) {
        return inputs.computeIfAbsent(loader, Loader::open);
    }

    private ScriptError explained(Exception failure, Span statement) {
        Optional<DataError> data = Causes.find(failure, DataError.class);
        if (data.isPresent() && session != null) {
            Span span = session.origin(data.get()).map(Origin::span).orElse(statement);
            return new ScriptError(ErrorCode.DATA, span, requireNonNull(data.get().getMessage()), data.get().hint());
        }
        return Causes.find(failure, ScriptError.class).orElseGet(() -> {
            LoggerFactory.getLogger(Batch.class).error("{} failed", statement, failure);
            String hint = Causes.find(failure, OutOfMemoryError.class).isPresent() ? "give Spark more memory" : null;
            return new ScriptError(ErrorCode.JOB, statement, "the job failed: " + Causes.describe(failure), hint);
        });
    }

    @Override
    public void close() {
        if (session != null && interpreter != null) {
            interpreter.close();
            session.close();
        }
    }
}

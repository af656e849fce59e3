package io.pigonspark.submit.script;

import io.pigonspark.PigException;
import io.pigonspark.Summary;
import io.pigonspark.parser.Expectation;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.bridge.DriverHost;
import io.pigonspark.spark.format.natural.BoundRows;
import io.pigonspark.spark.format.natural.ForCaller;
import io.pigonspark.spark.format.natural.NaturalTypes;
import io.pigonspark.spark.run.Once;
import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.session.SparkAccess;
import io.pigonspark.spark.session.SparkInternals;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A workspace on a Spark session that a program has made, with the ways in which Datasets go in and out. Its faults are {@link PigException}s. */
public final class CallersSpark implements SparkAccess.Provider {
    private final SparkSession spark;
    private final Workspace workspace;

    /** The report's errors go to {@code errors}, and the rest of it to {@code err}. */
    public CallersSpark(SparkSession spark, PrintStream err, Consumer<String> errors) {
        if (spark.getClass().getName().contains(".connect.")) {
            throw exception(new ScriptError(
                    ErrorCode.UNSUPPORTED,
                    null,
                    "Spark Connect is not supported, for Pig Latin runs operators of ours in the driver's JVM",
                    "use a classic SparkSession, as spark-submit and spark-shell give without --remote"));
        }
        this.spark = spark;
        Settings settings = new Settings(() -> SparkInternals.hadoopOf(spark));
        settings.sparkAccess().offer(this);
        RunContext context = RunContext.of(settings, new Report(settings, err, errors), new Display(err));
        this.workspace = new Workspace(context, new Parameters(context.files()));
    }

    public Workspace workspace() {
        return workspace;
    }

    public SourceFile script(String path) {
        return explaining(() -> workspace.context().files().read(path, null));
    }

    public void bind(String alias, Dataset<?> rows) {
        if (!Expectation.isAlias(alias)) {
            throw exception(new ScriptError(
                    ErrorCode.ARGUMENT,
                    null,
                    "`" + alias + "` cannot be an alias",
                    "an alias begins with a letter, has letters, digits and _, and is no reserved word"));
        }
        BoundRows source = explaining(() -> new BoundRows(alias, rows));
        synchronized (workspace) {
            workspace.analyzer().bind(new Origin(alias, place("bind", alias)), source);
        }
    }

    /** Nothing is read until the Dataset is first planned. Its shuffles run then, once for all its uses, and a fault is thrown {@code later}. */
    public Dataset<Row> dataset(String alias, Function<PigException, RuntimeException> later) {
        Relation relation;
        synchronized (workspace) {
            relation =
                    explaining(() -> workspace.analyzer().relation(new Operator.Alias(place("alias", alias), alias)));
        }
        StructType natural = NaturalTypes.standard(null).of(ForCaller.columns(relation.schema()));
        Jobs jobs = workspace.context().jobs();
        return SparkInternals.dataset(spark, natural, Long.MAX_VALUE, new Once<>(() -> {
            try {
                return Workspace.deeply(new Cancellation(), () -> jobs.handOver(relation, natural));
            } catch (ScriptError error) {
                throw later.apply(exception(error));
            }
        }));
    }

    public static Summary summary(DriverHost.Outcome outcome) {
        return new Summary(
                outcome.outputs().stream()
                        .filter(output -> output.error() == null)
                        .map(output -> new Summary.Stored(output.alias(), output.location(), output.records()))
                        .toList(),
                Map.copyOf(outcome.inputs()));
    }

    private static PigException exception(ScriptError error) {
        return new PigException(ErrorRenderer.render("error", error), new Summary(List.of(), Map.of()));
    }

    private static Span place(String name, String text) {
        return new SourceFile(name, text).span(0, text.length());
    }

    private static <T> T explaining(Supplier<T> call) {
        try {
            return call.get();
        } catch (ScriptError error) {
            throw exception(error);
        }
    }

    @Override
    public SparkSession session() {
        return spark;
    }

    @Override
    public SparkSession withMetastore() {
        return spark;
    }

    @Override
    public boolean hasStarted() {
        return true;
    }
}

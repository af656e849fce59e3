package io.pigonspark.submit.notebook;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.pigonspark.Summary;
import io.pigonspark.parser.Boundaries;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.DriverHost;
import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.submit.SparkLog;
import io.pigonspark.submit.SparkStarter;
import io.pigonspark.submit.StartUpCode;
import io.pigonspark.submit.editing.Completion;
import io.pigonspark.submit.script.CallersSpark;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.Input;
import io.pigonspark.submit.script.Progress;
import io.pigonspark.submit.script.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What the Python package calls. It is a {@code PigSession} whose statements run in the background and report in JSON,
 * so that Python can show their output as it comes, and can be interrupted.
 */
public final class PythonSession implements AutoCloseable {
    private static final long PROGRESS_MILLIS = 400;

    private static volatile Optional<Path> log = Optional.empty();

    private final ObjectMapper json = new ObjectMapper();
    private final Outputs outputs = new Outputs();
    private final StringBuilder errors = new StringBuilder();
    private final CallersSpark spark;
    private final Workspace workspace;
    private final Reruns reruns;
    private volatile Cancellation running = new Cancellation();

    public PythonSession(SparkSession session) {
        this.spark = new CallersSpark(session, outputs.text("err"), errors::append);
        this.workspace = spark.workspace();
        this.reruns = new Reruns(workspace);
        workspace.context().report().logIsIn(log);
    }

    /** For a Spark that the package starts itself, whose log would otherwise fill the notebook. */
    public static void prepare(SparkConf conf) {
        log = SparkLog.open(false, null, null);
        log.ifPresent(file -> file.toFile().deleteOnExit());
        StartUpCode.leaveUnoptimised();
        SparkStarter.prepare(conf);
    }

    public void startStatements(String name, String text, Map<String, String> parameters) {
        start(cancellation -> workspace.run(new Input(
                new SourceFile(name, text),
                Input.Manner.BLOCK,
                parameters,
                new Display(outputs.text("out")),
                cancellation)));
    }

    public void startScript(String path, Map<String, String> parameters) {
        SourceFile script = spark.script(path);
        start(cancellation -> workspace.run(
                new Input(script, Input.Manner.SCRIPT, parameters, new Display(outputs.text("out")), cancellation)));
    }

    /** The id is the same each time that one cell runs. */
    public void startCell(String name, String text, Map<String, String> parameters, String id) {
        Display display = new CellDisplay(outputs, workspace.context().settings());
        start(cancellation -> reruns.run(
                id,
                text,
                () -> workspace.run(new Input(
                        new SourceFile(name, text),
                        Input.Manner.BLOCK,
                        parameters,
                        display,
                        cancellation,
                        output -> reruns.mayReplace(id, output)))));
    }

    private void start(Function<Cancellation, DriverHost.Outcome> work) {
        Cancellation cancellation = new Cancellation();
        running = cancellation;
        errors.setLength(0);
        Thread thread = new Thread(
                () -> {
                    Summary summary = new Summary(List.of(), Map.of());
                    try {
                        summary = CallersSpark.summary(work.apply(cancellation));
                    } catch (RuntimeException e) {
                        errors.append("error: pig-on-spark failed with ").append(Causes.describe(e));
                    } finally {
                        List<List<Object>> stored = summary.stored().stream()
                                .map(one -> List.<Object>of(one.alias(), one.location(), one.records()))
                                .toList();
                        outputs.add(Map.of(
                                "kind", "end", "text", errors.toString(), "stored", stored, "read", summary.read()));
                    }
                },
                "pig-on-spark");
        thread.setDaemon(true);
        thread.start();
    }

    /** The next event, whose kind is out, err, html, progress or, last of all, end. */
    public String next() throws InterruptedException, IOException {
        return json.writeValueAsString(outputs.next(PROGRESS_MILLIS).orElseGet(() -> {
            Progress progress = Progress.of(spark.session()).orElse(new Progress(0, 0, 0));
            return Map.of(
                    "kind", "progress", "stage", progress.stage(), "done", progress.done(), "total", progress.total());
        }));
    }

    public void cancel() {
        running.request();
    }

    public void bind(String alias, Dataset<?> rows) {
        spark.bind(alias, rows);
    }

    /** An action is no call of our package's. PySpark shows this exception's message, and for one of ours the JVM's stack. */
    public Dataset<Row> dataset(String alias) {
        return spark.dataset(alias, fault -> new IllegalArgumentException(fault.getMessage()));
    }

    public List<String> aliases() {
        return workspace.aliases();
    }

    /** The text that the choices replace, and each with its kind and detail. */
    public String complete(String text) throws IOException {
        Completion completion = Completion.of(workspace, text);
        return json.writeValueAsString(Map.of(
                "begun", text.substring(completion.start()),
                "choices",
                        completion.choices().stream()
                                .map(choice -> List.of(
                                        choice.text(), choice.kind().name().toLowerCase(Locale.ROOT), choice.detail()))
                                .toList()));
    }

    public @Nullable String explain(String before, String after) {
        return Completion.explain(workspace, before + after, before.length()).orElse(null);
    }

    public boolean isFinished(String text) {
        return Boundaries.isFinished(text);
    }

    @Override
    public void close() throws IOException {
        workspace.close();
    }
}

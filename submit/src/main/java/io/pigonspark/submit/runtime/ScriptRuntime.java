package io.pigonspark.submit.runtime;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Program;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TypeText;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.SparkCatalog;
import io.pigonspark.spark.lowering.ProgramCode;
import io.pigonspark.spark.run.FrameWork;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.submit.Launch;
import io.pigonspark.submit.SparkStarter;
import io.pigonspark.submit.StartUpCode;
import io.pigonspark.submit.script.ExitCode;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptRunner;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What {@code pig_on_spark.runtime} calls, for a script that {@code convert} has written. */
public final class ScriptRuntime {
    private final Launch launch;
    private final RunContext context;
    private final Settings settings;
    private final ScriptRunner commands;
    private final SparkCatalog catalog;
    private final Parameters parameters;
    private final TypeText types = new TypeText();
    private final SourceFile script;
    private final List<Integer> lineStarts;
    private Span place;
    private @Nullable Session session;
    private @Nullable FrameWork frames;

    /** The arguments are those of Pig's command line, without a script. */
    public ScriptRuntime(String path, List<String> arguments) {
        this.launch = Launch.of(arguments);
        this.context = launch.context();
        this.settings = context.settings();
        this.commands = new ScriptRunner(context);
        this.catalog = new SparkCatalog(settings, context.bridge());
        this.parameters = launch.parameters(context.files());
        this.script = context.files().read(path, null);
        this.lineStarts = Pattern.compile("(?md)^")
                .matcher(script.text() + "\n")
                .results()
                .map(MatchResult::start)
                .toList();
        this.place = script.span(0, 0);
    }

    /** Sets up a Spark that has not started yet. */
    public void prepare(SparkConf conf) {
        StartUpCode.leaveUnoptimised();
        settings.spark().forEach((key, value) -> {
            if (Settings.isFixedAtStart(key)) {
                conf.set(key, value);
            }
        });
        SparkStarter.prepare(conf.set("spark.ui.showConsoleProgress", "false"));
    }

    /** Gives the session in which the script's DataFrames live. */
    public SparkSession attach(SparkSession spark) {
        launch.useSpark(script.name());
        session = new Session(spark, settings);
        frames = new FrameWork(session);
        return session.spark();
    }

    /** The line of the script that errors and warnings name from here on. */
    public void at(int line) {
        int start = lineStarts.get(Math.min(line, lineStarts.size()) - 1);
        String text = script.text().substring(start).lines().findFirst().orElse("");
        place = script.span(start + text.length() - text.stripLeading().length(), start + text.length());
    }

    /** The value as it reads between quotes, or as it is. */
    public @Nullable String parameter(String name, boolean asText) {
        return parameters
                .valueOf(name)
                .map(value -> asText ? Parameters.asText(value).orElse(value) : value)
                .orElse(null);
    }

    public String outputOf(String command) {
        String output = context.files().outputOf(command, place).trim();
        return Parameters.asText(output).orElse(output);
    }

    public void command(String verb, List<String> words) {
        Verb known = Verb.spelt(verb).orElseThrow();
        commands.command(new Statement.Command(
                place,
                known,
                words.stream().map(word -> new Statement.Word(place, word)).toList()));
        if (known == Verb.REGISTER) {
            context.bridge().expectScriptedFunctions();
        }
        if (frames != null) {
            frames.forgetFiles();
            requireNonNull(session).takeSettings();
        }
    }

    public void echo(String text) {
        context.display().print(text);
    }

    public ColumnHelpers columns() {
        return new ColumnHelpers(this, frames().columns(), types);
    }

    /** Data that has a schema of its own must have this one. */
    public Dataset<Row> load(String path, String schema, List<String> loader) {
        Source source = catalog.source(
                new Location(place, path), loader.isEmpty() ? null : spec(loader), TypeText.withoutCasters(schema));
        types.note(source.untyped());
        Optional<String> stored = source.storedSchema().map(types::of);
        Schema declared = types.schema(schema);
        if (stored.isPresent() && !stored.get().equals(types.of(declared))) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "the data has the schema " + stored.get()
                            + ", which it did not have when this script was converted",
                    "convert the script again where it can read the data");
        }
        return frames().load(new Relation.Load(origin(), source, declared));
    }

    public void describeInput(String alias, String path, List<String> loader) {
        Source source = catalog.source(new Location(place, path), spec(loader), Schema.open(Untyped.TEXT));
        echo(SchemaText.describe(alias, source.storedSchema().orElse(Schema.open(source.untyped()))));
    }

    public void store(Dataset<Row> rows, String path, List<String> storer, String schema) {
        long records = frames().store(
                        origin(),
                        rows,
                        schemaOf(rows, schema),
                        catalog.storer(new Location(place, path), storer.isEmpty() ? null : spec(storer)));
        context.report().stored(path, records);
    }

    public void dump(Dataset<Row> rows, String schema) {
        PrintStream out = context.display().out();
        frames().dump(origin(), rows, schemaOf(rows, schema), chunk -> {
            out.writeBytes(chunk);
            return !out.checkError();
        });
    }

    /** An endpoint is a file or null, and then the name and arguments of a serialiser if it has one. */
    public Dataset<Row> stream(
            Dataset<Row> rows,
            String schema,
            String command,
            List<String> shipped,
            List<String> cached,
            List<List<String>> inputs,
            List<List<String>> outputs,
            @Nullable String errorFolder,
            int errorFiles) {
        Program program = catalog.program(
                place,
                new StreamCommand(
                        command, shipped, cached, endpoints(inputs), endpoints(outputs), errorFolder, errorFiles));
        types.note(program.untyped());
        return frames().stream(origin(), rows, schemaOf(rows, schema), (ProgramCode) program);
    }

    public Dataset<Row> keep(Dataset<Row> rows) {
        return frames().keep(rows);
    }

    public Dataset<Row> rank(Dataset<Row> rows, int keys, boolean dense, String name) {
        return frames().rank(origin(), rows, keys, dense, name);
    }

    public Column scalar(Dataset<Row> rows) {
        return frames().scalar(origin(), rows);
    }

    public int reducers() {
        return frames().reducers(origin());
    }

    /** Reports an error of Python's making, and gives the exit code. */
    public int refuse(String message, String hint) {
        return fail(new ScriptError(ErrorCode.PARAMETER, place, message, hint));
    }

    /** Reports what a call has thrown, and gives the exit code. */
    public int fail(Throwable failure) {
        ScriptError error = Causes.find(failure, ScriptError.class).orElseGet(() -> {
            LoggerFactory.getLogger(ScriptRuntime.class).error("a helper failed", failure);
            return new ScriptError(ErrorCode.JOB, place, Causes.describe(failure));
        });
        return context.report().abort(error).number();
    }

    /** What reading a command line throws comes before there is a runtime. */
    public static int failToStart(Throwable failure) {
        System.err.print(Causes.find(failure, ScriptError.class)
                .map(error -> ErrorRenderer.render("error", error))
                .orElse("error: " + failure.getMessage() + "\n"));
        return ExitCode.UNKNOWN_FLAG.number();
    }

    public void finish(boolean succeeded) throws IOException {
        if (session != null) {
            context.report().found(session.findings().value());
            session.close();
        }
        if (succeeded) {
            context.report().finish();
        }
        launch.close();
    }

    Origin origin() {
        // The summary names no alias that begins with a digit.
        return new Origin("1-0", place);
    }

    SparkCatalog catalog() {
        return catalog;
    }

    FunctionSpec spec(List<String> nameAndArguments) {
        return new FunctionSpec(place, nameAndArguments.get(0), nameAndArguments.subList(1, nameAndArguments.size()));
    }

    private List<StreamCommand.Endpoint> endpoints(List<List<String>> ends) {
        return ends.stream()
                .map(end -> new StreamCommand.Endpoint(
                        end.get(0), end.size() == 1 ? null : spec(end.subList(1, end.size()))))
                .toList();
    }

    private Schema schemaOf(Dataset<Row> rows, String given) {
        Schema schema = given.isEmpty() ? NamedTypes.guess(rows.schema()) : types.schema(given);
        if (!NamedTypes.holds(rows.schema(), SparkTypes.row(schema))) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "the rows are " + rows.schema().catalogString() + ", which does not hold this schema");
        }
        return schema;
    }

    private FrameWork frames() {
        return requireNonNull(frames);
    }
}

package io.pigonspark.submit;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.Jobs;
import io.pigonspark.submit.script.Report;
import io.pigonspark.submit.script.RunContext;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/** What Pig's options set up for a run: its properties, its log, its parameters and its Spark. */
public final class Launch implements AutoCloseable {
    private final Options options;
    private final Settings settings = new Settings();
    private final ProgressBar progress;
    private final PrintStream err;
    private final RunContext context;
    private Optional<Path> log = Optional.empty();
    private boolean local;

    Launch(Options options, PrintStream out, PrintStream err) {
        this.options = options;
        this.progress = new ProgressBar(err);
        this.err = progress.clearing(err);
        this.context = RunContext.of(
                settings, new Report(settings, this.err, this.err::print), new Display(progress.clearing(out)));
    }

    /** For options without a script. It is open already. */
    public static Launch of(List<String> arguments) {
        SparkLog.warmUp();
        Options options = Options.parse(arguments.toArray(String[]::new));
        if (options.scriptPath().isPresent() || options.execute || options.check || options.dryRun) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    null,
                    "only Pig's options for parameters, properties and the log can stand here, as in -p NAME=VALUE");
        }
        Launch launch = new Launch(options, System.out, System.err);
        launch.open();
        return launch;
    }

    /** Opens the log, and gathers the properties from all the places in which Pig looks. */
    void open() {
        log = SparkLog.open(options.verbose, options.logFile, options.logLevel);
        context.report().logIsIn(log);
        String home = System.getProperty("user.home");
        for (String site : List.of(
                home + "/.pigrc", Objects.toString(System.getenv("PIG_CONF_DIR"), "conf") + "/pig.properties")) {
            if (Files.exists(Path.of(site))) {
                loadProperties(site);
            }
        }
        String inPigOpts = Objects.toString(System.getenv("PIG_OPTS"), "");
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.matches("(pig|udf|opt|stop|mapred|mapreduce)\\..*|default_parallel")
                        || inPigOpts.contains("-D" + key + "="))
                .forEach(key -> settings.set(
                        key, System.getProperty(key), inPigOpts.contains(key) ? "PIG_OPTS" : "a Java property"));
        options.properties.forEach((key, value) -> settings.set(key, value, "-D"));
        for (String path : options.propertyFiles) {
            loadProperties(path);
        }
        if (options.stopOnFailure) {
            settings.set(Jobs.STOP_ON_FAILURE, "true", "-F");
        }
        if (options.noMultiquery) {
            settings.set(Jobs.MULTIQUERY, "false", "-M");
        }
        local = Options.isLocal(
                options.mode != null ? options.mode : settings.get("exectype").orElse("mapreduce"));
        if (local) {
            settings.set("fs.defaultFS", "file:///", "-x");
        }
    }

    private void loadProperties(String path) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(context.files().read(path, null).text()));
        } catch (IOException | IllegalArgumentException e) {
            throw new ScriptError(ErrorCode.FILE, null, "cannot read " + path + ": " + Causes.describe(e));
        }
        properties.stringPropertyNames().forEach(key -> settings.set(key, properties.getProperty(key), path));
    }

    public RunContext context() {
        return context;
    }

    public PrintStream err() {
        return err;
    }

    ProgressBar progress() {
        return progress;
    }

    /** Those of -p and -m. */
    public Parameters parameters(ScriptHost host) {
        return context.files().parameters(new Parameters(host), options.parameterFiles, options.parameters);
    }

    /** The statements that run before any others. */
    public Optional<SourceFile> bootup() {
        String path =
                settings.get("pig.load.default.statements").orElse(System.getProperty("user.home") + "/.pigbootup");
        return Files.exists(Path.of(path)) ? Optional.of(context.files().read(path, null)) : Optional.empty();
    }

    /** Has Spark start, under this name, when something first needs it. */
    public SparkStarter useSpark(String name) {
        return new SparkStarter(settings, local, name, progress);
    }

    @Override
    public void close() throws IOException {
        settings.userCode().close();
        if (log.isPresent()
                && options.logFile == null
                && options.logLevel == null
                && !context.report().hasNamedLog()) {
            Files.deleteIfExists(log.get());
        }
    }
}

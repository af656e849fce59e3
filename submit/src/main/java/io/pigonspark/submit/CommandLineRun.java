package io.pigonspark.submit;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.Language;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.Checker;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.EmbeddedRun;
import io.pigonspark.submit.script.ExitCode;
import io.pigonspark.submit.script.Jobs;
import io.pigonspark.submit.script.Report;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptFiles;
import io.pigonspark.submit.script.ScriptRunner;
import io.pigonspark.submit.script.Workspace;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** One run of a script, as a command line asks for it. */
final class CommandLineRun {

    private final Options options;
    private final PrintStream out;
    private final PrintStream err;
    private final Settings settings = new Settings();
    private final ProgressBar progress;
    private final Report report;
    private final RunContext context;
    private final ScriptFiles files;

    CommandLineRun(Options options, PrintStream out, PrintStream err) {
        this.options = options;
        this.progress = new ProgressBar(err);
        this.out = progress.clearing(out);
        this.err = progress.clearing(err);
        this.report = new Report(settings, this.err, this.err::print);
        this.context = RunContext.of(settings, report, new Display(this.out));
        this.files = context.files();
    }

    ExitCode run() throws IOException {
        boolean interactive = options.scriptPath().isEmpty() && !options.execute && Terminal.isAttachedTo(0);
        if (interactive && (options.check || options.dryRun)) {
            err.print("error: no script was given\n\n" + Options.usage());
            return ExitCode.ILLEGAL_ARGUMENTS;
        }
        Optional<Path> log = Optional.empty();
        ExitCode code;
        try {
            log = SparkLog.open(options.verbose, options.logFile, options.logLevel);
            report.logIsIn(log);
            boolean local = configure();
            code = interactive ? interact(local) : run(script(), local);
        } catch (ScriptError error) {
            code = report.abort(error);
        } finally {
            settings.userCode().close();
        }
        if (log.isPresent() && options.logFile == null && options.logLevel == null && !report.hasNamedLog()) {
            Files.deleteIfExists(log.get());
        }
        return code;
    }

    private ExitCode interact(boolean local) throws IOException {
        try (SparkStarter spark = new SparkStarter(settings, local, "grunt", progress)) {
            new ShellRun(spark, progress).run(new Workspace(context, parameters(files)), bootup());
        }
        return ExitCode.SUCCESS;
    }

    private ExitCode run(SourceFile script, boolean local) throws IOException {
        Optional<Language> language = Optional.ofNullable(options.embeddedLanguage)
                .map(name -> Language.named(null, name))
                .or(() -> options.scriptPath().flatMap(path -> Language.of(path, script.text())));
        if (options.dryRun && language.isEmpty()) {
            return dryRun(script, parameters(files));
        }
        SparkStarter spark = new SparkStarter(settings, local, script.name(), progress);
        try (spark) {
            if (language.isPresent()) {
                return drive(language.get(), script);
            }
            if (options.check) {
                Checker checker = new Checker(files);
                run(context.checkedBy(checker), script, parameters(checker));
                return report.checked(script.name(), checker.faults());
            }
            run(context, script, parameters(files));
            return report.finish();
        }
    }

    private void run(RunContext where, SourceFile script, Parameters parameters) {
        ScriptRunner runner = new ScriptRunner(where);
        bootup().ifPresent(first -> runner.include(first, parameters));
        runner.run(script, parameters);
    }

    private Parameters parameters(ScriptHost host) {
        return files.parameters(new Parameters(host), options.parameterFiles, options.parameters);
    }

    private Optional<SourceFile> bootup() {
        String path =
                settings.get("pig.load.default.statements").orElse(System.getProperty("user.home") + "/.pigbootup");
        return Files.exists(Path.of(path)) ? Optional.of(files.read(path, null)) : Optional.empty();
    }

    /** Runs a script in another language. The exit code tells how many of its runs failed, as it tells of STOREs. */
    private ExitCode drive(Language language, SourceFile script) throws IOException {
        if (options.check || options.dryRun) {
            throw ScriptError.unsupported(
                    script.span(0, 0),
                    "-check or -dryrun of a driver script, which makes its Pig Latin only as it runs,");
        }
        Path file = options.scriptPath()
                .filter(path -> !ScriptFiles.isRemote(path))
                .map(Path::of)
                .orElse(null);
        file = file != null
                ? file
                : Files.writeString(
                        settings.userCode().newFolder().resolve(script.name().replaceAll(".*/|[<>]", "")),
                        script.text());
        List<String> arguments = Stream.concat(
                        Stream.of(file.toString()), options.arguments.stream().skip(options.file == null ? 1 : 0))
                .toList();
        List<Boolean> succeeded = context.bridge()
                .drive(
                        language,
                        script.span(0, 0),
                        arguments,
                        new EmbeddedRun(context, options.parameterFiles, options.parameters));
        ExitCode code = report.finish();
        return code == ExitCode.PARTIAL_FAILURE && !succeeded.contains(true) ? ExitCode.FAILURE : code;
    }

    /** Gathers the properties, and tells whether the run is local. */
    private boolean configure() throws IOException {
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
        boolean local = Options.isLocal(
                options.mode != null ? options.mode : settings.get("exectype").orElse("mapreduce"));
        if (local) {
            settings.set("fs.defaultFS", "file:///", "-x");
        }
        return local;
    }

    private void loadProperties(String path) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(files.read(path, null).text()));
        properties.stringPropertyNames().forEach(key -> settings.set(key, properties.getProperty(key), path));
    }

    private SourceFile script() throws IOException {
        Optional<String> path = options.scriptPath();
        return path.isPresent()
                ? files.read(path.get(), null)
                : options.execute
                        ? new SourceFile("-e", String.join(" ", options.arguments))
                        : SourceFile.of("<stdin>", System.in.readAllBytes());
    }

    private ExitCode dryRun(SourceFile script, Parameters parameters) {
        Macros macros = new Macros();
        ScriptReader reader = new ScriptReader(script, parameters, macros, files);
        StringBuilder expanded = new StringBuilder();
        while (reader.next().isPresent()) {
            expanded.append(reader.statementText()).append('\n');
        }
        if (options.scriptPath().isEmpty()) {
            out.print(expanded);
            return ExitCode.SUCCESS;
        }
        // A script from another file system leaves its copies in the working folder.
        String stem = ScriptFiles.isRemote(script.name()) ? script.name().replaceFirst(".*/", "") : script.name();
        write(stem + ".substituted", reader.substituted());
        if (!macros.isEmpty()) {
            write(stem + ".expanded", expanded.toString());
        }
        return ExitCode.SUCCESS;
    }

    private void write(String path, String text) {
        ScriptFiles.write(path, "script.pig", text);
        err.println("Wrote " + path);
    }
}

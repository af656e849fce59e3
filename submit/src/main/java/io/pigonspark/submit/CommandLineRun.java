package io.pigonspark.submit;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.Bridge;
import io.pigonspark.spark.bridge.Language;
import io.pigonspark.spark.session.Settings;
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
    private final Report report;
    private final Bridge bridge;
    private final ScriptFiles files;

    CommandLineRun(Options options, PrintStream out, PrintStream err) {
        this.options = options;
        this.out = out;
        this.err = err;
        this.report = new Report(err);
        this.bridge = new Bridge(settings, report::warn);
        this.files = new ScriptFiles(settings, bridge.registry());
    }

    ExitCode run() throws IOException {
        if (options.scriptPath().isEmpty() && !options.execute && Terminal.isAttachedTo(0)) {
            err.print("error: no script was given\n\n" + Options.usage());
            return ExitCode.ILLEGAL_ARGUMENTS;
        }
        try {
            report.logIsIn(SparkLog.open(options.verbose, options.logFile, options.logLevel));
            boolean local = configure();
            SourceFile script = script();
            Parameters parameters = files.parameters(new Parameters(files), options.parameterFiles, options.parameters);
            Optional<Language> language = Optional.ofNullable(options.embeddedLanguage)
                    .map(name -> Language.named(null, name))
                    .or(() -> options.scriptPath().flatMap(path -> Language.of(path, script.text())));
            if (language.isPresent()) {
                return drive(language.get(), script, local);
            }
            if (options.dryRun) {
                return dryRun(script, parameters);
            }
            try (SparkStarter spark = new SparkStarter(settings, local, script.name(), err)) {
                Jobs jobs = new Jobs(spark, settings, report, options.check);
                ScriptRunner runner =
                        new ScriptRunner(new RunContext(settings, bridge, files, jobs, report, out, options.check, 0));
                String bootup = settings.get("pig.load.default.statements")
                        .orElse(System.getProperty("user.home") + "/.pigbootup");
                if (Files.exists(Path.of(bootup))) {
                    runner.include(files.read(bootup, null), parameters);
                }
                runner.run(script, parameters);
            }
            return options.check ? report.checked(script.name()) : report.finish();
        } catch (ScriptError error) {
            return report.abort(error);
        } finally {
            out.flush();
            settings.userCode().close();
        }
    }

    /** Runs a script in another language. The exit code tells how many of its runs failed, as it tells of STOREs. */
    private ExitCode drive(Language language, SourceFile script, boolean local) throws IOException {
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
        try (SparkStarter spark = new SparkStarter(settings, local, script.name(), err)) {
            RunContext context = new RunContext(
                    settings, bridge, files, new Jobs(spark, settings, report, false), report, out, false, 0);
            List<Boolean> succeeded =
                    bridge.drive(language, script.span(0, 0), arguments, new EmbeddedRun(context, options));
            ExitCode code = report.finish();
            return code == ExitCode.PARTIAL_FAILURE && !succeeded.contains(true) ? ExitCode.FAILURE : code;
        }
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
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.matches("(pig|udf|opt|stop|mapred|mapreduce)\\..*|default_parallel"))
                .forEach(key -> settings.set(key, System.getProperty(key)));
        options.properties.forEach(settings::set);
        for (String path : options.propertyFiles) {
            loadProperties(path);
        }
        if (options.stopOnFailure) {
            settings.set(Jobs.STOP_ON_FAILURE, "true");
        }
        if (options.noMultiquery) {
            settings.set(Jobs.MULTIQUERY, "false");
        }
        boolean local = Options.isLocal(
                options.mode != null ? options.mode : settings.get("exectype").orElse("mapreduce"));
        if (local) {
            settings.set("fs.defaultFS", "file:///");
        }
        return local;
    }

    private void loadProperties(String path) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(files.read(path, null).text()));
        properties.stringPropertyNames().forEach(key -> settings.set(key, properties.getProperty(key)));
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

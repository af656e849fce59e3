package io.pigonspark.submit;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.Language;
import io.pigonspark.submit.script.Checker;
import io.pigonspark.submit.script.EmbeddedRun;
import io.pigonspark.submit.script.ExitCode;
import io.pigonspark.submit.script.Report;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptFiles;
import io.pigonspark.submit.script.ScriptRunner;
import io.pigonspark.submit.script.StandIns;
import io.pigonspark.submit.script.Workspace;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run of a script, as a command line asks for it. */
final class CommandLineRun {

    private final Options options;
    private final Launch launch;
    private final RunContext context;
    private final Report report;
    private final ScriptFiles files;

    CommandLineRun(Options options, PrintStream out, PrintStream err) {
        this.options = options;
        this.launch = new Launch(options, out, err);
        this.context = launch.context();
        this.report = context.report();
        this.files = context.files();
    }

    ExitCode run() throws IOException {
        boolean interactive = options.scriptPath().isEmpty() && !options.execute && Terminal.isAttachedTo(0);
        if (interactive && (options.check || options.dryRun)) {
            launch.err().print("error: no script was given\n\n" + Options.usage());
            return ExitCode.ILLEGAL_ARGUMENTS;
        }
        ExitCode code;
        try {
            launch.open();
            YarnDriver.refuseSecondAttempt();
            code = interactive ? interact() : run(script());
        } catch (ScriptError error) {
            code = report.abort(error);
        }
        // After a fault of ours, the log stays.
        launch.close();
        return code;
    }

    private ExitCode interact() throws IOException {
        try (SparkStarter spark = launch.useSpark("grunt")) {
            new ShellRun(spark, launch.progress())
                    .run(new Workspace(context, launch.parameters(files)), launch.bootup());
        }
        return ExitCode.SUCCESS;
    }

    private ExitCode run(SourceFile script) throws IOException {
        Optional<Language> language = Optional.ofNullable(options.embeddedLanguage)
                .map(name -> Language.named(null, name))
                .or(() -> options.scriptPath().flatMap(path -> Language.of(path, script.text())));
        if (options.dryRun && language.isEmpty()) {
            return dryRun(script, launch.parameters(files));
        }
        SparkStarter spark = launch.useSpark(script.name());
        try (spark) {
            if (language.isPresent()) {
                return drive(language.get(), script);
            }
            if (options.check) {
                StandIns standIns = new StandIns(files);
                Checker checker = new Checker(standIns);
                run(context.checkedBy(checker), script, launch.parameters(standIns));
                return report.checked(script.name(), checker.faults());
            }
            run(context, script, launch.parameters(files));
            return report.finish();
        }
    }

    private void run(RunContext where, SourceFile script, Parameters parameters) {
        ScriptRunner runner = new ScriptRunner(where);
        launch.bootup().ifPresent(first -> runner.include(first, parameters));
        runner.run(script, parameters);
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
                        context.settings()
                                .userCode()
                                .newFolder()
                                .resolve(script.name().replaceAll(".*/|[<>]", "")),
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
            context.display().out().print(expanded);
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
        launch.err().println("Wrote " + path);
    }
}

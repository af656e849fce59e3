package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.NativeJob;
import io.pigonspark.spark.session.Settings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.util.RunJar;

/** Runs the jars of MAPREDUCE statements, each once and in a JVM of its own, for they end with System.exit. */
final class NativeJobs {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private final Settings settings;
    private final Consumer<NativeJob> storing;
    private final Set<NativeJob> done = new HashSet<>();

    /** {@code storing} writes the rows that a job reads. */
    NativeJobs(Settings settings, Consumer<NativeJob> storing) {
        this.settings = settings;
        this.storing = storing;
    }

    /** Runs the jobs whose output a relation reads. */
    void runFor(Relation relation) {
        for (Loader loader : Loader.allOf(relation)) {
            if (loader instanceof NativeJob job) {
                run(job);
            }
        }
    }

    private synchronized void run(NativeJob job) {
        Operator.Native statement = job.statement();
        if (done.contains(job)) {
            return;
        }
        if (!Files.isRegularFile(Path.of(statement.jar()))) {
            throw new ScriptError(ErrorCode.INPUT, statement.span(), "there is no jar " + statement.jar());
        }
        runFor(job.input());
        storing.accept(job);
        // For Pig, what the job reads is a temporary file.
        settings.userCode().removeAtEnd(job.storer().path(), settings.hadoop());
        String classPath = Stream.concat(Stream.of(System.getProperty("java.class.path")), statement.files().stream())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                RunJar.class.getName(),
                statement.jar()));
        WORD.matcher(Objects.toString(statement.arguments(), ""))
                .results()
                .forEach(word -> command.add(word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3)));
        Programs.runQuietly(command, statement.span(), settings);
        done.add(job);
    }
}

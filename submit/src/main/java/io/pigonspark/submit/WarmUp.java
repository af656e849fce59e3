package io.pigonspark.submit;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.DeepThreads;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.Input;
import io.pigonspark.submit.script.Report;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptRunner;
import io.pigonspark.submit.script.Supervisor;
import io.pigonspark.submit.script.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.slf4j.LoggerFactory;

/** A small script of common statements. After it, their classes are loaded and Spark's code generator is quick. */
public final class WarmUp {
    private final Cancellation cancellation = new Cancellation();
    private final CompletableFuture<Boolean> classesReady = new CompletableFuture<>();

    /** For the launcher, which archives the classes that this loads. */
    public static void main(String[] args) throws IOException {
        StartUpCode.leaveUnoptimised();
        Path folder = Files.createTempDirectory("pig-on-spark-");
        int code = Main.run(
                Stream.concat(Stream.of("-x", "local"), arguments(folder)).toArray(String[]::new));
        FileUtils.deleteDirectory(folder.toFile());
        System.exit(code);
    }

    private static Stream<String> arguments(Path folder) throws IOException {
        return Stream.of("-p", "DIR='" + folder + "'", unpack(folder).toString());
    }

    /** Gives the script. */
    private static Path unpack(Path folder) throws IOException {
        for (String name : List.of("warm-up.txt", "warm-up.pig")) {
            FileUtils.copyURLToFile(
                    WarmUp.class.getResource(name), folder.resolve(name).toFile());
        }
        return folder.resolve("warm-up.pig");
    }

    /** Starts Spark on another thread, and runs the script if that Spark is on this machine. */
    void start(SparkStarter spark) {
        Thread thread = DeepThreads.unstarted(() -> run(spark), "warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    /** Class initialisers can deadlock when two threads run them, so planning waits for those that it shares with Spark. */
    void awaitClasses() {
        classesReady.join();
    }

    /** The user's own job has come. */
    void stop() {
        cancellation.request();
    }

    private void run(SparkStarter spark) {
        Settings settings = new Settings();
        settings.sparkAccess().offer(spark);
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
        RunContext context =
                RunContext.of(settings, new Report(settings, nowhere, nowhere::print), new Display(nowhere));
        try (Workspace workspace = new Workspace(context, new Parameters(context.files()))) {
            Path folder = settings.userCode().newFolder();
            SourceFile script = context.files().read(unpack(folder).toString(), null);
            Parameters parameters = new Parameters(context.files());
            parameters.putText("DIR", folder.toString());
            new ScriptRunner(context.checkedBy(Supervisor.NONE)).run(script, parameters);
            SparkStarter.loadFirstClasses();
            classesReady.complete(true);
            if (spark.session().sparkContext().isLocal()) {
                workspace.run(new Input(
                        script,
                        Input.Manner.SCRIPT,
                        Map.of("DIR", folder.toString()),
                        context.display(),
                        cancellation));
            }
        } catch (Exception e) {
            // The user's first job will meet the same, and explain it.
            LoggerFactory.getLogger(WarmUp.class).warn("Spark has not warmed up", e);
        } finally {
            classesReady.complete(true);
        }
    }
}

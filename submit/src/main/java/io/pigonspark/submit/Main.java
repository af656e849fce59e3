package io.pigonspark.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.MachineText;
import io.pigonspark.submit.script.DeepThreads;
import io.pigonspark.submit.script.ExitCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** The entry point of the jar, under spark-submit and under the launcher alike. */
public final class Main {

    private Main() {}

    public static void main(String[] args) {
        StartUpCode.leaveUnoptimised();
        int code = run(args);
        // In cluster deploy mode an exit before Spark has stopped counts as a failure, whatever its code.
        if (code != 0 || !SparkStarter.stopIfOnCluster()) {
            System.exit(code);
        }
    }

    /** Runs a command line and gives its exit code. The JVM and Spark are left running, for the next call to use. */
    public static int run(String... args) {
        try {
            return DeepThreads.call(() -> execute(args), new Cancellation());
        } catch (ExecutionException e) {
            LoggerFactory.getLogger(Main.class).error("internal error", e);
            System.err.println(
                    "error: pig-on-spark failed with " + Causes.describe(e) + "\nhint: -verbose shows where");
            return ExitCode.OTHER.number();
        }
    }

    private static int execute(String... args) throws IOException {
        if (!Stream.of(args).allMatch(MachineText::survives)) {
            System.err.println("error: an argument has characters that this locale lacks\nhint: " + MachineText.ADVICE);
            return ExitCode.ILLEGAL_ARGUMENTS.number();
        }
        SparkLog.warmUp();
        Optional<Subcommand> subcommand = args.length == 0 ? Optional.empty() : Subcommand.named(args[0]);
        return subcommand.isPresent()
                ? subcommand.get().execute(List.of(args).subList(1, args.length))
                : runPig(args).number();
    }

    private static ExitCode runPig(String... args) throws IOException {
        Options options;
        try {
            options = Options.parse(args);
        } catch (CommandLine.ParameterException e) {
            System.err.println("error: " + e.getMessage() + "\nhint: -help lists the options");
            return ExitCode.UNKNOWN_FLAG;
        }
        if (options.help || options.version) {
            System.out.print(options.help ? Options.usage() : "pig-on-spark " + version() + " (Pig Latin 0.18)\n");
            return ExitCode.SUCCESS;
        }
        return new CommandLineRun(options, System.out, System.err).run();
    }

    static String version() throws IOException {
        try (InputStream in = requireNonNull(Main.class.getResourceAsStream("version.txt"))) {
            return new String(in.readAllBytes(), UTF_8).trim();
        }
    }
}

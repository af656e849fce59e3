package io.pigonspark.submit;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.bridge.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Pig's command line. */
@Command(
        name = "pig-on-spark",
        sortOptions = false,
        separator = " ",
        usageHelpWidth = 100,
        customSynopsis = {
            "pig-on-spark [options] SCRIPT",
            "       pig-on-spark [options] -e STATEMENTS",
            "       pig-on-spark [options] < SCRIPT",
            "       pig-on-spark [options]                  the interactive shell",
            "       pig-on-spark assess|compare|convert     for migrating; each has its own --help"
        },
        description = "Runs an Apache Pig Latin script on Apache Spark.%n",
        footer = "%nAccepted and ignored, for they only tuned Pig's engines: -b, -t RULE, -w, -N, -4 FILE.")
final class Options {
    private static final List<String> LOCAL_MODES = List.of("local", "tez_local", "spark_local");
    private static final List<String> CLUSTER_MODES = List.of("mr", "mapreduce", "tez", "spark");

    @Option(
            names = {"-f", "-file", "--file"},
            paramLabel = "SCRIPT",
            description = "The script, local or on a Hadoop file system.")
    @Nullable
    String file;

    @Option(
            names = {"-e", "-execute", "--execute"},
            description = "Run the remaining arguments as statements.")
    boolean execute;

    @Option(
            names = {"-p", "-param", "--param"},
            paramLabel = "NAME=VALUE",
            description = "Set a parameter.")
    List<String> parameters = new ArrayList<>();

    @Option(
            names = {"-m", "-param_file", "--param_file"},
            paramLabel = "FILE",
            description = "Read parameters from a file.")
    List<String> parameterFiles = new ArrayList<>();

    @Option(
            names = "-D",
            paramLabel = "KEY=VALUE",
            mapFallbackValue = "",
            description = "Set a property of Pig's, Hadoop's or Spark's.")
    Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = {"-P", "-propertyFile", "--propertyFile"},
            paramLabel = "FILE",
            description = "Read properties from a file.")
    List<String> propertyFiles = new ArrayList<>();

    @Option(
            names = {"-x", "-exectype", "--exectype"},
            paramLabel = "MODE",
            description =
                    "local, tez_local or spark_local: this machine's cores and files. mr, mapreduce, tez or spark, the default: your Spark and Hadoop configuration.")
    @Nullable
    String mode;

    @Option(
            names = {"-c", "-check", "--check"},
            description = "Check the script and run nothing.")
    boolean check;

    @Option(
            names = {"-r", "-dryrun", "--dryrun"},
            description = "Write SCRIPT.substituted, and SCRIPT.expanded if it has macros, and run nothing.")
    boolean dryRun;

    @Option(
            names = {"-F", "-stop_on_failure", "--stop_on_failure"},
            description = "Stop at the first STORE that fails.")
    boolean stopOnFailure;

    @Option(
            names = {"-M", "-no_multiquery", "--no_multiquery"},
            description = "Run each STORE as soon as it is read.")
    boolean noMultiquery;

    @Option(
            names = {"-l", "-logfile", "--logfile"},
            paramLabel = "PATH",
            description = "The file or folder for Spark's log.")
    @Nullable
    String logFile;

    @Option(
            names = {"-d", "-debug", "--debug"},
            paramLabel = "LEVEL",
            description = "The level of Spark's log, such as INFO or DEBUG.")
    @Nullable
    String logLevel;

    @Option(
            names = {"-v", "-verbose", "--verbose"},
            description = "Send Spark's log to standard error.")
    boolean verbose;

    @Option(
            names = {"-h", "-help", "--help"},
            description = "Print this help.")
    boolean help;

    @Option(
            names = {"-i", "-version", "--version"},
            description = "Print the version.")
    boolean version;

    @Option(
            names = {"-g", "-embedded", "--embedded"},
            paramLabel = "LANGUAGE",
            description = "The language of a driver script whose name does not tell it: jython, javascript or groovy.")
    @Nullable
    String embeddedLanguage;

    @Option(
            names = {
                "-b",
                "-brief",
                "--brief",
                "-w",
                "-warning",
                "--warning",
                "-N",
                "-no_fetch",
                "--no_fetch",
                "-useHCatalog",
                "-printCmdDebug"
            },
            hidden = true)
    List<Boolean> ignoredFlags = new ArrayList<>();

    @Option(
            names = {"-t", "-optimizer_off", "--optimizer_off", "-4", "-log4jconf", "--log4jconf"},
            hidden = true)
    List<String> ignoredOptions = new ArrayList<>();

    @CommandLine.Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    /** @throws CommandLine.ParameterException for an unknown flag or a missing value */
    static Options parse(String... args) {
        // What follows a driver script is the script's own. Statements have flags of their own too, as in `-e fs -ls`.
        Options upToScript = parse(true, args);
        boolean drives = upToScript.embeddedLanguage != null
                || upToScript
                        .scriptPath()
                        .flatMap(path -> Language.of(path, ""))
                        .isPresent();
        return drives || Arrays.stream(args).anyMatch(arg -> arg.matches("-e|--?execute"))
                ? upToScript
                : parse(false, args);
    }

    private static Options parse(boolean stopsAtOperand, String... args) {
        Options options = new Options();
        new CommandLine(options)
                .setExpandAtFiles(false)
                .setSeparator("=")
                .setOverwrittenOptionsAllowed(true)
                .setStopAtPositional(stopsAtOperand)
                .parseArgs(args);
        return options;
    }

    static String usage() {
        return new CommandLine(new Options()).getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    /** The script's path, unless the statements come from -e or standard input. */
    Optional<String> scriptPath() {
        return file != null
                ? Optional.of(file)
                : arguments.stream().findFirst().filter(path -> !execute && !path.equals("-"));
    }

    static boolean isLocal(String mode) {
        String name = mode.toLowerCase(Locale.ROOT);
        if (!LOCAL_MODES.contains(name) && !CLUSTER_MODES.contains(name)) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    null,
                    "there is no execution mode `" + mode + "`",
                    "-x takes " + String.join(", ", LOCAL_MODES) + ", " + String.join(", ", CLUSTER_MODES));
        }
        return LOCAL_MODES.contains(name);
    }
}

package io.pigonspark.submit;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.compare.Comparison;
import io.pigonspark.spark.compare.Outcome;
import io.pigonspark.spark.compare.Rules;
import io.pigonspark.spark.compare.Tolerance;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.compare.OutcomeText;
import io.pigonspark.submit.compare.ScriptComparison;
import io.pigonspark.submit.script.RunContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code compare}: whether two outputs have the same rows, or a script gives the same on Apache Pig and on us. */
@Command(
        name = "pig-on-spark compare",
        sortOptions = false,
        customSynopsis = {
            "pig-on-spark compare [options] LEFT RIGHT",
            "       pig-on-spark compare [options] --script SCRIPT --pig COMMAND"
        },
        description =
                "Compares two outputs as multisets of rows. It exits with 0 for equal, 1 for different and 2 for could not compare.%n",
        footer = "%nPig's options apply too, such as -x local, -D KEY=VALUE, and for a script -p NAME=VALUE.")
final class CompareCommand implements Subcommand {
    @Option(
            names = "--key",
            split = ",",
            paramLabel = "COLUMN",
            description = "The columns that identify a row, by name or by position from 0. Shows which columns differ.")
    private List<String> key = new ArrayList<>();

    @Option(
            names = "--delimiter",
            paramLabel = "CHARACTER",
            description =
                    "Of text, as PigStorage takes it. Without it: a tab, Ctrl-A, |, ; or a comma, as the first lines show.")
    private @Nullable String delimiter;

    @Option(names = "--json", description = "Text has one JSON value to a line.")
    private boolean json;

    @Option(
            names = "--tolerance",
            paramLabel = "FRACTION",
            description = "The relative tolerance for floating-point numbers: 1e-9, or 0 for none.")
    private double relative = Tolerance.USUAL.relative();

    @Option(
            names = "--absolute-tolerance",
            paramLabel = "NUMBER",
            description = "A difference that is allowed at any size, for sums near zero.")
    private double absolute;

    @Option(names = "--ordered", description = "The order of rows counts.")
    private boolean ordered;

    @Option(names = "--ordered-bags", description = "The order in bags and maps counts.")
    private boolean orderedBags;

    @Option(names = "--parts", description = "Which part file holds a row counts.")
    private boolean parts;

    @Option(names = "--allow-empty", description = "Outputs without any row are equal.")
    private boolean allowsEmpty;

    @Option(names = "--samples", paramLabel = "COUNT", description = "The samples of each kind of difference: 5.")
    private int samples = 5;

    @Option(
            names = "--script",
            paramLabel = "SCRIPT",
            description = "Run this on both engines, with its outputs in a scratch folder.")
    private @Nullable String script;

    @Option(names = "--pig", paramLabel = "COMMAND", description = "The shell command that starts Apache Pig.")
    private @Nullable String pig;

    @Option(names = "--scratch", paramLabel = "FOLDER", description = "Where to make the scratch folder.")
    private @Nullable String scratch;

    @Option(names = "--keep", description = "Keep the scratch folder of equal outputs too.")
    private boolean keeps;

    @Option(
            names = "--trust-code",
            description = "Run the script's backticks, STREAM commands and own storers, which could write anywhere.")
    private boolean trustsCode;

    @CommandLine.Unmatched
    private List<String> rest = new ArrayList<>();

    @Override
    public int run() throws IOException {
        Options options = Options.parse(rest.toArray(String[]::new));
        if ((script == null) != (pig == null)
                || options.arguments.size() != (script == null ? 2 : 0)
                || options.file != null
                || options.execute) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    null,
                    "compare takes two outputs, or --script and --pig",
                    "--help lists the options");
        }
        if (!(relative >= 0 && relative < 1 && absolute >= 0) || samples < 0) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    null,
                    "a tolerance or a count cannot be negative, and the relative tolerance is below 1");
        }
        if (options.mode == null && pig != null) {
            options.mode = ScriptTrials.modeOf(pig).orElse(null);
        }
        Launch launch = new Launch(options, System.out, System.err);
        try (launch) {
            launch.open();
            SparkStarter spark = launch.useSpark("compare");
            try (spark) {
                ScriptComparison.Result result = script != null
                        ? compareRuns(script, requireNonNull(pig), options, launch)
                        : compareOutputs(options.arguments, launch.context().settings());
                System.out.println(
                        result == ScriptComparison.Result.UNKNOWN
                                ? "Could not compare"
                                : result == ScriptComparison.Result.EQUAL ? "Equal" : "Different");
                return result == ScriptComparison.Result.UNKNOWN
                        ? TROUBLE
                        : result == ScriptComparison.Result.EQUAL ? 0 : 1;
            }
        }
    }

    private Rules rules() {
        Set<Rules.Order> orders = Stream.of(
                        ordered ? Rules.Order.ROWS : null,
                        orderedBags ? Rules.Order.MEMBERS : null,
                        parts ? Rules.Order.PARTS : null)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return new Rules(
                delimiter == null ? null : delimiter(delimiter),
                key,
                new Tolerance(relative, absolute),
                orders,
                false,
                json,
                samples);
    }

    private static Character delimiter(String written) {
        SourceFile flag = new SourceFile("--delimiter", written);
        return (char) Byte.toUnsignedInt(
                TextOptions.delimiter(written, new FunctionSpec(flag.span(0, written.length()), "compare", List.of())));
    }

    private ScriptComparison.Result compareOutputs(List<String> paths, Settings settings) {
        Outcome outcome = Comparison.of(settings, paths.get(0), paths.get(1), rules());
        OutcomeText.of(outcome, rules().tolerance()).forEach(System.out::println);
        if (outcome.isEmpty() && !allowsEmpty) {
            System.out.println("Neither has a row, which proves nothing; --allow-empty accepts that");
            return ScriptComparison.Result.UNKNOWN;
        }
        return outcome.isEqual() ? ScriptComparison.Result.EQUAL : ScriptComparison.Result.DIFFERENT;
    }

    private ScriptComparison.Result compareRuns(String path, String pigCommand, Options options, Launch launch)
            throws IOException {
        RunContext context = launch.context();
        ScriptComparison comparison = new ScriptComparison(
                context, context.files().read(path, null), launch::parameters, trustsCode, rules(), System.out);
        return new ScriptTrials(options, context.settings(), pigCommand, scratch).run(comparison, allowsEmpty, keeps);
    }
}

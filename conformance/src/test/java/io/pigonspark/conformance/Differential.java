package io.pigonspark.conformance;

import io.pigonspark.conformance.generated.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "differential",
        description = "Runs generated scripts on Apache Pig and on pig-on-spark.",
        showDefaultValues = true,
        mixinStandardHelpOptions = true)
public final class Differential implements Callable<Integer> {
    /** Pig's optimiser and combiner have faults of their own. */
    private static final String UNOPTIMISED = "-Dpig.exec.nocombiner=true -Dpig.exec.nosecondarykey=true -t all -M ";

    @Option(names = "--from", description = "The first seed.")
    private long from = 1;

    @Option(names = "--count", description = "How many scripts to run.")
    private int count = 100;

    @Option(names = "--keep-going", description = "Go on after a difference.")
    private boolean keepGoing;

    @Option(names = "--whole", description = "Do not shrink a script that differs.")
    private boolean whole;

    @Option(names = "--record-only", description = "Only gather Pig's answers, for a later run.")
    private boolean recordOnly;

    @Option(names = "--answers", required = true, description = "Where Pig's answers are kept.")
    private Path answers;

    @Option(names = "--differences", required = true, description = "Where the cases that differ go.")
    private Path differences;

    private enum Verdict {
        SAME_ROWS,
        BOTH_EMPTY,
        SAME_AS_PIG_UNOPTIMISED,
        LISTED_DEPARTURE,
        PIG_FAILS,
        DIFFERENT
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Differential()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Map<Verdict, Integer> tally = new EnumMap<>(Verdict.class);
        Set<String> departing = Product.listedIn("conformance/departing-seeds.txt");
        try (ApachePig pig = new ApachePig(answers)) {
            for (long seed = from;
                    seed < from + count && (keepGoing || !tally.containsKey(Verdict.DIFFERENT));
                    seed++) {
                String source = Generator.generate(seed);
                if (recordOnly) {
                    pig.record(source, "");
                    continue;
                }
                Verdict found = judge(pig, source);
                Verdict verdict = found == Verdict.DIFFERENT && departing.contains(Long.toString(seed))
                        ? Verdict.LISTED_DEPARTURE
                        : found;
                tally.merge(verdict, 1, Integer::sum);
                if (verdict == Verdict.DIFFERENT) {
                    report(
                            seed,
                            "differs",
                            pig.record(
                                    whole
                                            ? source
                                            : Shrinker.shrink(source, cut -> judge(pig, cut) == Verdict.DIFFERENT),
                                    ""));
                } else if (verdict == Verdict.SAME_AS_PIG_UNOPTIMISED) {
                    report(seed, "shows a fault of Pig's optimiser", pig.record(source, ""));
                }
                if (seed % 250 == 0) {
                    System.out.println("seed " + seed + ": " + tally);
                }
            }
        }
        System.out.println(tally);
        return tally.containsKey(Verdict.DIFFERENT) ? 1 : 0;
    }

    private static Verdict judge(ApachePig pig, String source) throws IOException {
        Case recorded = pig.record(source, "");
        Result expected = recorded.expected().orElseThrow();
        if (expected.exit() != 0) {
            // We may give the natural result or a clear error, but must not crash.
            String said = recorded.outcome().messages();
            return Product.hasCrashed(said) || said.contains("the job failed") ? Verdict.DIFFERENT : Verdict.PIG_FAILS;
        }
        if (difference(recorded).isEmpty()) {
            return expected.outputs().keySet().stream().anyMatch(name -> name.endsWith("/"))
                    ? Verdict.SAME_ROWS
                    : Verdict.BOTH_EMPTY;
        }
        Case unoptimised = pig.record(source, UNOPTIMISED);
        return unoptimised.expected().orElseThrow().exit() == 0
                        && difference(unoptimised).isEmpty()
                ? Verdict.SAME_AS_PIG_UNOPTIMISED
                : Verdict.DIFFERENT;
    }

    private static Optional<String> difference(Case recorded) throws IOException {
        try {
            recorded.check();
            return Optional.empty();
        } catch (AssertionError difference) {
            return Optional.of(difference.getMessage());
        }
    }

    private void report(long seed, String what, Case recorded) throws IOException {
        Path name = Files.createDirectories(differences).resolve("seed-" + seed);
        Files.writeString(Path.of(name + ".case"), Files.readString(recorded.path()));
        Files.writeString(Path.of(name + ".txt"), difference(recorded).orElse("it did not differ again"));
        System.out.println("seed " + seed + " " + what + ": " + name + ".case");
    }
}

package io.pigonspark.submit.compare;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.bridge.Language;
import io.pigonspark.spark.compare.Comparison;
import io.pigonspark.spark.compare.Outcome;
import io.pigonspark.spark.compare.Rules;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.RunContext;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/** Runs a script on Apache Pig and on us, and compares what each has written. */
public final class ScriptComparison {
    private final Settings settings;
    private final Redirection script;
    private final Rules rules;
    private final PrintStream out;

    /** From the best to the worst, in the order of their exit codes. */
    public enum Result {
        EQUAL,
        DIFFERENT,
        UNKNOWN
    }

    /** It refuses a script whose effects it cannot redirect. {@code parameters} makes them over a host. */
    public ScriptComparison(
            RunContext context,
            SourceFile source,
            Function<ScriptHost, Parameters> parameters,
            boolean trustsCode,
            Rules rules,
            PrintStream out) {
        this.settings = context.settings();
        this.rules = rules;
        this.out = out;
        if (Language.of(source.name(), source.text()).isPresent()) {
            throw Redirection.refusal(source.span(0, 0), "what a driver script writes");
        }
        script = new Redirection(settings, context.files(), trustsCode);
        script.add(source, parameters.apply(script), 0);
        if (script.targets.isEmpty()) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, null, source.name() + " has no STORE or DUMP, so there is nothing to compare");
        }
    }

    /** The data goes to {@code scratch}, and the scripts and logs to {@code local}. */
    public Result run(Engine pig, Engine ours, Path scratch, java.nio.file.Path local, boolean allowsEmpty)
            throws IOException {
        Trial left = new Trial(pig, "pig", scratch, local);
        Trial right = new Trial(ours, "ours", scratch, local);
        for (Trial trial : List.of(left, right)) {
            trial.run(script, line -> List.of());
            out.println(trial.summary());
        }
        if (!left.hasSucceeded() || !right.hasSucceeded()) {
            return left.hasSucceeded() ? Result.DIFFERENT : Result.UNKNOWN;
        }
        Set<Redirection.Line> suspects = new LinkedHashSet<>();
        boolean hasRows = false;
        for (Redirection.Target target : script.targets) {
            Optional<Outcome> outcome = compare(target, left, right, suspects);
            hasRows |= outcome.filter(found -> !found.isEmpty()).isPresent();
        }
        script.scripts.stream()
                .flatMap(List::stream)
                .flatMap(line -> line.chances.stream())
                .forEach(cause -> out.println(
                        "No single right answer at " + cause.span() + ": " + cause.construct() + " " + cause.effect()));
        if (!suspects.isEmpty()) {
            findParting(
                    suspects,
                    new Trial(pig, "pig-aliases", scratch, local),
                    new Trial(ours, "ours-aliases", scratch, local));
            return Result.DIFFERENT;
        }
        if (!hasRows && !allowsEmpty) {
            out.println("No output has a row, which proves nothing; --allow-empty accepts that");
            return Result.UNKNOWN;
        }
        return Result.EQUAL;
    }

    private Optional<Outcome> compare(
            Redirection.Target target, Trial left, Trial right, Set<Redirection.Line> suspects) throws IOException {
        String heading =
                Secrets.masked(target.name()) + " (line " + target.line().span.line() + "): ";
        List<Trial> having = new ArrayList<>();
        for (Trial trial : List.of(left, right)) {
            Path place = new Path(trial.at(target.place()));
            if (place.getFileSystem(settings.hadoop()).exists(place)) {
                having.add(trial);
            }
        }
        if (having.size() < 2) {
            out.println(heading
                    + (having.isEmpty()
                            ? "moved or removed by the script"
                            : "different: only " + having.get(0).engine.name() + " has it"));
            suspects.addAll(having.isEmpty() ? Set.of() : target.line().lineage());
            return Optional.empty();
        }
        Outcome outcome = Comparison.of(
                settings,
                literal(left.at(target.place())),
                literal(right.at(target.place())),
                rulesFor(target.storer(), rules.orders(), rules.key()));
        boolean isOpen = target.line().lineage().stream().anyMatch(line -> !line.chances.isEmpty());
        out.println(heading
                + (outcome.isEqual()
                        ? "equal, " + Diagnosis.count(outcome.left().rows(), "row")
                        : "different" + (isOpen ? ", but it has no single right answer" : "")));
        print(outcome);
        suspects.addAll(outcome.isEqual() ? Set.of() : target.line().lineage());
        return Optional.of(outcome);
    }

    private static String literal(String path) {
        return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0").replace(",", "?");
    }

    private void print(Outcome outcome) {
        OutcomeText.details(outcome, rules.tolerance(), "Pig's", "ours").forEach(line -> out.println("  " + line));
    }

    private Rules rulesFor(FunctionSpec storer, Set<Rules.Order> orders, List<String> key) {
        String name = storer.name().replaceFirst(".*\\.", "");
        int position = name.equals("MultiStorage") ? 3 : 0;
        Character delimiter = rules.delimiter();
        if (name.matches("PigStorage|CSVExcelStorage|MultiStorage")) {
            String written = position < storer.arguments().size()
                    ? storer.arguments().get(position)
                    : name.equals("CSVExcelStorage") ? "," : "\t";
            delimiter = (char) Byte.toUnsignedInt(TextOptions.delimiter(written, storer));
        }
        return new Rules(delimiter, key, rules.tolerance(), orders, true, name.equals("JsonStorage"), rules.samples());
    }

    /** Runs both again, with a STORE of each alias that leads to a different output. */
    private void findParting(Set<Redirection.Line> suspects, Trial left, Trial right) throws IOException {
        List<Redirection.Line> lines = script.scripts.stream()
                .flatMap(List::stream)
                .filter(suspects::contains)
                .toList();
        BiFunction<Redirection.Line, String, String> place =
                (line, alias) -> Overlay.ROOT + "/aliases/" + lines.indexOf(line) + "-" + line.aliases.indexOf(alias);
        for (Trial trial : List.of(left, right)) {
            trial.run(
                    script,
                    line -> line.aliases.stream()
                            .filter(alias -> suspects.contains(line))
                            .map(alias ->
                                    "STORE " + alias + " INTO '" + place.apply(line, alias) + "' USING PigStorage();")
                            .toList());
            if (!trial.hasSucceeded()) {
                out.println("The aliases could not be compared. " + trial.summary());
                return;
            }
        }
        for (Redirection.Line line : lines) {
            for (String alias : line.aliases) {
                Outcome outcome = Comparison.of(
                        settings,
                        left.at(place.apply(line, alias)),
                        right.at(place.apply(line, alias)),
                        rulesFor(new FunctionSpec(line.span, "PigStorage", List.of()), Set.of(), List.of()));
                if (!outcome.isEqual()) {
                    out.println("The two first part at `" + alias + "` (" + line.span + ")"
                            + (line.chances.isEmpty() ? "" : ", which has no single right answer"));
                    print(outcome);
                    return;
                }
            }
        }
        out.println(
                "In a second run every alias has equal rows, so the difference is in their order, in the storer, or left to chance");
    }
}

package io.pigonspark.submit.assess;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.submit.script.StandIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** A tree of scripts and their callers, assessed. It reads those files, and executes nothing. */
public final class Estate {
    private static final long LARGEST_CALLER = 4 << 20;

    final List<Assessment> scripts;
    final List<Lineage.Link> lineage;
    final List<String> warnings;

    /** One finding, and the scripts that have it. */
    record Obstacle(Remark.Topic topic, String subject, String example, List<Assessment> scripts) {}

    private Estate(List<Assessment> scripts, List<String> warnings) {
        this.scripts = scripts;
        this.lineage = Lineage.of(scripts);
        this.warnings = warnings;
    }

    /** The parameters and properties apply to every script, beneath those of its callers. */
    public static Estate assess(
            List<Path> roots, List<String> assignments, List<String> parameterFiles, Map<String, String> properties)
            throws IOException {
        List<String> warnings = new ArrayList<>();
        Tree tree = new Tree(roots, warnings::add);
        Map<Path, List<Call>> calls = new TreeMap<>();
        for (Path file : tree.files()) {
            List<Call> made = callsIn(file, warnings);
            if (Tree.name(file).matches("(?is).*\\.(pig|piglatin)")
                    || (made.isEmpty()
                            && roots.contains(file)
                            && !Tree.name(file).matches(".*\\.(jar|xml|sh|params?|properties)"))) {
                calls.putIfAbsent(file, new ArrayList<>());
            }
            made.forEach(call -> tree.find(call.script(), file)
                    .ifPresentOrElse(
                            script -> calls.computeIfAbsent(script, unseen -> new ArrayList<>())
                                    .add(call),
                            () -> warnings.add(file + " calls " + StandIns.shown(call.script())
                                    + ", which is not among the files")));
        }
        if (calls.isEmpty()) {
            throw new ScriptError(
                    ErrorCode.FILE,
                    null,
                    "there is no Pig script in " + StringUtils.join(roots, ", "),
                    "scripts end in .pig; name any others one by one");
        }
        Jars jars = new Jars(tree);
        Call common = new Call(null, "", assignments, parameterFiles, properties, List.of());
        List<Assessment> scripts = new ArrayList<>();
        calls.forEach((script, known) -> {
            Assessment assessment = new Assessment(script);
            for (Call call : known.isEmpty() ? List.of(uncalled(script)) : known) {
                Optional.ofNullable(call.caller()).ifPresent(assessment.callers::add);
                assess(new Assessor(tree, jars, assessment), call.over(common), assessment);
            }
            scripts.add(assessment);
        });
        return new Estate(inTheirCallers(scripts), warnings);
    }

    /** One script must not cost the report on all the others. */
    private static void assess(Assessor assessor, Call call, Assessment assessment) {
        try {
            assessor.assess(call);
        } catch (RuntimeException | StackOverflowError e) {
            assessment.add(new Remark(
                    Remark.Topic.GAP,
                    "a fault of pig-on-spark",
                    null,
                    "pig-on-spark failed with " + Causes.describe(e),
                    null));
        }
    }

    private static List<Call> callsIn(Path file, List<String> warnings) {
        String name = Tree.name(file);
        try {
            if (!name.matches("[^.]*|.*\\.(xml|sh|bash|ksh|cron|crontab)") || Files.size(file) > LARGEST_CALLER) {
                return List.of();
            }
            String text = SourceFile.of(name, Files.readAllBytes(file)).text();
            if (name.endsWith(".xml")) {
                return text.contains("workflow-app") ? OozieWorkflow.calls(file) : List.of();
            }
            return name.contains(".") || name.contains("cron") || text.startsWith("#!")
                    ? ShellWrapper.calls(file, text)
                    : List.of();
        } catch (IOException | IllegalArgumentException e) {
            warnings.add("cannot read " + file + ": " + Causes.describe(e));
            return List.of();
        }
    }

    /** A script that nothing calls takes a parameter file of its own name. */
    private static Call uncalled(Path script) {
        List<String> files = Stream.of(".params", ".param")
                .map(suffix -> FilenameUtils.removeExtension(Tree.name(script)) + suffix)
                .filter(name -> Files.isRegularFile(script.resolveSibling(name)))
                .toList();
        return new Call(null, script.toString(), List.of(), files, Map.of(), List.of());
    }

    /** A script that only other scripts bring in is judged as it stands there, with their parameters and aliases. */
    private static List<Assessment> inTheirCallers(List<Assessment> scripts) {
        return scripts.stream()
                .map(script -> {
                    List<Assessment> callers = scripts.stream()
                            .filter(other ->
                                    other.includes.contains(script.script) && !script.includes.contains(other.script))
                            .toList();
                    if (callers.isEmpty() || !script.callers.isEmpty()) {
                        return script;
                    }
                    Assessment included = new Assessment(script.script);
                    for (Assessment caller : callers) {
                        included.callers.add(caller.script);
                        caller.remarks().stream()
                                .filter(remark -> remark.span() != null
                                        && remark.span().file().name().equals(script.script.toString()))
                                .forEach(included::add);
                    }
                    return included;
                })
                .toList();
    }

    long count(Verdict verdict) {
        return scripts.stream().filter(script -> script.verdict() == verdict).count();
    }

    /** What keeps scripts from running, by the number of scripts. */
    List<Obstacle> obstacles() {
        return ranked(Remark::blocks);
    }

    List<Obstacle> departures() {
        return ranked(remark -> remark.topic() == Remark.Topic.DEPARTURE);
    }

    private List<Obstacle> ranked(Predicate<Remark> counts) {
        Map<List<Object>, Obstacle> found = new LinkedHashMap<>();
        for (Assessment script : scripts) {
            for (Remark remark : script.remarks().stream().filter(counts).toList()) {
                List<Assessment> having = found.computeIfAbsent(
                                List.of(remark.topic(), remark.subject()),
                                unseen -> new Obstacle(
                                        remark.topic(), remark.subject(), remark.message(), new ArrayList<>()))
                        .scripts;
                if (having.lastIndexOf(script) < 0) {
                    having.add(script);
                }
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparingInt(obstacle -> -obstacle.scripts.size()))
                .toList();
    }

    public String asTable() {
        return TableReport.of(this);
    }

    public String asJson() throws IOException {
        return JsonReport.of(this);
    }

    public String asHtml() {
        return HtmlReport.of(this);
    }
}

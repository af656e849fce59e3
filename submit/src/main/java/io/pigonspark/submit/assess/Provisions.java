package io.pigonspark.submit.assess;

import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.bridge.Registry;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.StandIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What one script would find: its files, its jars and their classes. Whatever is lacking is noted. */
final class Provisions implements ScriptHost {
    private final Tree tree;
    private final Jars jars;
    private final Assessment assessment;
    private final Settings settings;
    private final List<Path> registered = new ArrayList<>();
    private final List<String> lacking = new ArrayList<>();

    /** The text of each script of functions, by the prefix of their names. A missing script has none. */
    private final List<Map.Entry<String, Optional<String>>> scripts = new ArrayList<>();

    private boolean lacksStatements;

    Provisions(Tree tree, Jars jars, Assessment assessment, Settings settings) {
        this.tree = tree;
        this.jars = jars;
        this.assessment = assessment;
        this.settings = settings;
    }

    static SourceFile read(Path file) {
        try {
            return SourceFile.of(file.toString(), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.FILE, null, "cannot read " + file + ": " + Causes.describe(e));
        }
    }

    /** Whether a file that could define macros, aliases, functions or parameters is missing. */
    boolean lacksStatements() {
        return lacksStatements;
    }

    Optional<Path> file(String path, @Nullable Span span, String role) {
        Optional<Path> found = tree.find(
                path, span == null ? assessment.script : Path.of(span.file().name()));
        if (found.isEmpty()) {
            assessment.add(new Remark(
                    Remark.Topic.FILE,
                    baseName(path),
                    span,
                    "the " + role + " " + path + " is not among the files",
                    null));
        }
        return found;
    }

    Optional<Path> statements(String path, @Nullable Span span, String role) {
        Optional<Path> found = file(path, span, role);
        found.ifPresent(assessment.includes::add);
        lacksStatements |= found.isEmpty();
        return found;
    }

    private static String baseName(String path) {
        return path.matches(".*/[^*?][^/]*") ? StringUtils.substringAfterLast(path, "/") : path;
    }

    @Override
    public SourceFile imported(String path, Span span) {
        for (Path jar : registered) {
            if (jars.has(jar, path)) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    return SourceFile.of(
                            path, zip.getInputStream(zip.getEntry(path)).readAllBytes());
                } catch (IOException e) {
                    throw new ScriptError(ErrorCode.FILE, span, "cannot read " + jar + ": " + Causes.describe(e));
                }
            }
        }
        return statements(path, span, "macro file").map(Provisions::read).orElse(new SourceFile(path, ""));
    }

    @Override
    public String outputOf(String command, Span span) {
        assessment.add(
                new Remark(Remark.Topic.UNCHECKED, "a command in backticks", span, "a command gives this value", null));
        return StandIns.unknown("command");
    }

    @Override
    public void warn(ScriptError notice) {
        assessment.add(new Remark(Remark.Topic.WARNING, notice.getMessage(), notice));
    }

    /** A class path may name what is not there. */
    void addToClassPath(String path) {
        registered.addAll(tree.findAll(path, assessment.script));
    }

    void registerJars(String path, @Nullable Span span) {
        List<Path> found = path.startsWith("ivy:")
                ? List.of()
                : tree.findAll(
                        path,
                        span == null ? assessment.script : Path.of(span.file().name()));
        registered.addAll(found);
        found.stream()
                .filter(file -> file.toString().endsWith(".jar") && !jars.isSound(file))
                .forEach(jar -> assessment.add(
                        new Remark(Remark.Topic.JAR, Tree.name(jar), span, jar + " is damaged, or no jar", null)));
        if (found.isEmpty()) {
            boolean isSpared = span != null && !path.startsWith("ivy:") && Registry.goesOnWithout(path, span);
            lacking.add(path);
            assessment.add(new Remark(
                    isSpared ? Remark.Topic.WARNING : Remark.Topic.JAR,
                    baseName(path),
                    span,
                    path + (path.startsWith("ivy:") ? " must come from a Maven repository" : " is not among the files"),
                    isSpared ? "a run goes on with our own copy of piggybank" : null));
        }
    }

    void registerScript(String path, @Nullable String namespace, Span span) {
        scripts.add(Map.entry(
                namespace == null ? "" : namespace + ".",
                file(path, span, "script of functions").map(file -> read(file).text())));
    }

    boolean isScripted(String function) {
        return scripts.stream().anyMatch(script -> {
            String name = StringUtils.removeStart(function, script.getKey());
            return function.startsWith(script.getKey())
                    && name.matches("\\w+")
                    && script.getValue()
                            .map(text -> Pattern.compile("\\b" + name + "\\b|import\\s+\\*")
                                    .matcher(text)
                                    .find())
                            .orElse(true);
        });
    }

    /** The full name of the class that a name means, unless nothing has it. */
    Optional<String> resolve(FunctionSpec written, Predicate<String> isOurs) {
        List<String> names = Registry.imports(settings).stream()
                .map(prefix -> prefix + written.name())
                .toList();
        return names.stream()
                .filter(name ->
                        isOurs.test(name) || registered.stream().anyMatch(jar -> jars.has(jar, Jars.entryOf(name))))
                .findFirst()
                .or(() -> names.stream().filter(jars::isAlwaysThere).findFirst());
    }

    /** Notes a class that nothing has. A name of Pig's own in the wrong letter case is a fault, unless something missing may have it. */
    void lack(FunctionSpec written, List<String> builtIn) {
        Optional<String> meant = Spelling.suggest(
                Catalog.shortName(written),
                builtIn.stream().map(name -> name.replace(Catalog.BUILT_IN, "")).toList());
        boolean isMisspelt =
                builtIn.stream().anyMatch((Catalog.BUILT_IN + Catalog.shortName(written))::equalsIgnoreCase)
                        && lacking.isEmpty()
                        && !lacksStatements;
        String hint = jars.anyWith(written.name())
                .map(jar -> "it is in " + jar + ", which the script does not REGISTER")
                .or(() -> meant)
                .orElse(lacking.isEmpty() ? null : "it may be in " + String.join(" or ", lacking));
        assessment.add(new Remark(
                isMisspelt ? Remark.Topic.INVALID : Remark.Topic.CLASS,
                written.name(),
                written.span(),
                "nothing provides `" + written.name() + "`",
                hint));
    }
}

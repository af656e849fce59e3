package io.pigonspark.submit.notebook;

import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.planner.analysis.Binding;
import io.pigonspark.planner.analysis.Names;
import io.pigonspark.spark.bridge.DriverHost;
import io.pigonspark.submit.script.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/** Makes running a cell again the same as running it once. */
final class Reruns {
    private final Workspace workspace;
    private final Map<Binding, Definition> definitions = new WeakHashMap<>();
    private final Map<Path, Output> outputs = new HashMap<>();

    /** The cell that has defined an alias, and what the alias meant to it. */
    private record Definition(String cell, @Nullable Binding hidden) {}

    private record Output(String cell, List<String> files) {}

    Reruns(Workspace workspace) {
        this.workspace = workspace;
    }

    /** The cell does not see what it has defined before, so {@code a = FOREACH a ...} takes effect once. */
    DriverHost.Outcome run(String cell, String text, Supplier<DriverHost.Outcome> work) {
        Analyzer analyzer = workspace.analyzer();
        Names before = analyzer.names();
        Map<String, Binding> seen = new LinkedHashMap<>();
        before.aliases()
                .forEach((alias, binding) -> (mayAssign(text, alias) ? seenBy(cell, binding) : Optional.of(binding))
                        .ifPresent(earlier -> seen.put(alias, earlier)));
        analyzer.restore(before.withAliases(seen));
        DriverHost.Outcome outcome = work.get();
        Map<String, Binding> after = new LinkedHashMap<>(before.aliases());
        analyzer.names().aliases().forEach((alias, binding) -> {
            if (!binding.equals(seen.get(alias))) {
                definitions.put(binding, new Definition(cell, seen.get(alias)));
                after.put(alias, binding);
            }
        });
        analyzer.restore(analyzer.names().withAliases(after));
        outcome.outputs().stream()
                .filter(output -> output.error() == null)
                .forEach(output ->
                        files(output.path()).ifPresent(files -> outputs.put(output.path(), new Output(cell, files))));
        return outcome;
    }

    /** A cell may replace what it has stored itself, as long as nothing else has touched that. */
    boolean mayReplace(String cell, Path path) {
        Output output = outputs.get(path);
        return output != null && output.cell.equals(cell) && files(path).equals(Optional.of(output.files));
    }

    private static boolean mayAssign(String text, String alias) {
        return Pattern.compile("\\b" + Pattern.quote(alias)
                        + "\\b(?:[\\w\\s,]*=(?!=)|\\s+(?i:if|otherwise)\\b)|(?i:\\b(?:run|assert)\\s)|\\$")
                .matcher(text)
                .find();
    }

    private Optional<Binding> seenBy(String cell, Binding latest) {
        for (Definition known = definitions.get(latest); known != null; known = definitions.get(known.hidden)) {
            if (known.cell.equals(cell)) {
                return Optional.ofNullable(known.hidden);
            }
        }
        return Optional.of(latest);
    }

    /** Nothing for an output that is no folder, such as a table. */
    private Optional<List<String>> files(Path folder) {
        try {
            List<String> files = new ArrayList<>();
            for (RemoteIterator<LocatedFileStatus> found = folder.getFileSystem(
                                    workspace.context().settings().hadoop())
                            .listFiles(folder, true);
                    found.hasNext(); ) {
                FileStatus file = found.next();
                files.add(file.getPath() + " " + file.getLen() + " " + file.getModificationTime());
            }
            return Optional.of(files.stream().sorted().toList());
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}

package io.pigonspark.submit.convert;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.session.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The STOREs and DUMPs of a script that is being converted, and what its later statements do to their files. */
final class Outputs {
    private final Settings settings;
    private final List<Output> outputs = new ArrayList<>();
    private final Map<Span, Integer> defaultParallels = new HashMap<>();
    /** The paths that have been written or removed, and for each statement how many had been when it was read. */
    private final List<Path> changes = new ArrayList<>();

    private final Map<Span, Integer> changesBefore = new HashMap<>();
    private int beforeBatch;

    private record Output(Relation relation, @Nullable Path path, Readers.Need need) {}

    Outputs(Settings settings) {
        this.settings = settings;
    }

    List<Relation> relations() {
        return outputs.stream().map(Output::relation).toList();
    }

    void forEach(BiConsumer<Relation, Readers.Need> action) {
        outputs.forEach(output -> action.accept(output.relation, output.need));
    }

    int defaultParallel(Relation node) {
        return defaultParallels.getOrDefault(node.origin().span(), 0);
    }

    void noteDefinition(Span statement) {
        changesBefore.put(statement, changes.size());
    }

    /** A scalar is computed where it is written, so its input must be as it will be when Pig would read it. */
    void add(Span statement, Relation relation, @Nullable Path path, Readers.Need need) {
        for (Relation node : Plans.nodes(relation)) {
            List<Relation> dependencies = Plans.dependencies(node);
            for (Relation scalar : dependencies.subList(node.inputs().size(), dependencies.size())) {
                if (changes.stream()
                        .skip(changesBefore.getOrDefault(node.origin().span(), changes.size()))
                        .anyMatch(changed ->
                                Loader.allOf(scalar).stream().anyMatch(loader -> loader.dependsOn(changed)))) {
                    throw Converter.refusal(statement, "a scalar whose input changes after it is defined");
                }
            }
        }
        outputs.add(new Output(relation, path, need));
        changes.addAll(Stream.ofNullable(path).toList());
    }

    void endBatch() {
        int parallel = settings.defaultParallel();
        for (Output output : outputs.subList(beforeBatch, outputs.size())) {
            Plans.nodes(output.relation)
                    .forEach(node -> defaultParallels.putIfAbsent(node.origin().span(), parallel));
        }
        beforeBatch = outputs.size();
    }

    void noteLoad(Location location) {
        readBack(new InputFiles(settings, location)::overlap);
    }

    void noteFileCommand(Statement.Command command) {
        if (Set.of(Verb.CAT, Verb.FS, Verb.SH, Verb.COPY, Verb.MOVE).contains(command.verb())) {
            readBack(path ->
                    command.words().stream().anyMatch(word -> word.text().contains(path.getName())));
        }
        if (Set.of(Verb.FS, Verb.SH, Verb.COPY, Verb.COPY_FROM_LOCAL, Verb.MOVE, Verb.REMOVE, Verb.REMOVE_IF_PRESENT)
                .contains(command.verb())) {
            command.words().stream()
                    .filter(word -> word.text().matches("(\\w+://)?[\\w./=-]+"))
                    .forEach(word -> changes.add(settings.resolve(word.text(), word.span())));
        }
        if (command.verb() == Verb.CD && command.words().size() == 1) {
            settings.changeDirectory(settings.resolve(command.words().get(0).text(), command.span()));
        }
    }

    private void readBack(Predicate<Path> isRead) {
        outputs.replaceAll(output -> output.path != null && isRead.test(output.path)
                ? new Output(output.relation, output.path, Readers.Need.IN_FILE_ORDER)
                : output);
    }
}

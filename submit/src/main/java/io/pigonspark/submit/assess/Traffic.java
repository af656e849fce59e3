package io.pigonspark.submit.assess;

import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Outline;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.spark.format.InputFiles;
import java.util.List;

/** Notes the paths that a script reads and writes. */
final class Traffic {
    private final Assessment assessment;
    private String folder = "";

    Traffic(Assessment assessment) {
        this.assessment = assessment;
    }

    void note(Statement statement) {
        Outline.of(statement, Operator.Load.class)
                .forEach(load -> InputFiles.partsOf(load.location().path()).forEach(this::read));
        if (statement instanceof Statement.Store store) {
            assessment.writes.add(resolved(store.location().path()));
        } else if (statement instanceof Statement.Command command) {
            List<String> words =
                    command.words().stream().map(Statement.Word::text).toList();
            boolean copies = command.verb() == Verb.COPY
                    || command.verb() == Verb.MOVE
                    || (command.verb() == Verb.FS && (words.contains("-cp") || words.contains("-mv")));
            if (copies && words.size() >= 2) {
                read(words.get(words.size() - 2));
                assessment.writes.add(resolved(words.get(words.size() - 1)));
            } else if (command.verb() == Verb.CD) {
                folder = words.isEmpty() ? "" : resolved(words.get(0)) + "/";
            }
        }
    }

    private void read(String path) {
        assessment.reads.add(resolved(path));
    }

    private String resolved(String path) {
        return Secrets.masked(path.matches("(?s)(/|\\$\\{|\\w+:).*") ? path : folder + path);
    }
}

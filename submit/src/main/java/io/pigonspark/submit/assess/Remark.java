package io.pigonspark.submit.assess;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.Span;
import io.pigonspark.submit.script.StandIns;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One finding about a script.
 *
 * @param subject what it has in common with the same finding in other scripts, such as a class's name
 */
record Remark(
        Topic topic,
        String subject,
        @Nullable Span span,
        String message,
        @Nullable String hint) {
    enum Topic {
        INVALID(Verdict.FAILS, "Pig rejects it too"),
        GAP(Verdict.FAILS, "not supported here"),
        PARAMETER(Verdict.NEEDS, "parameter"),
        JAR(Verdict.NEEDS, "jar"),
        CLASS(Verdict.NEEDS, "class"),
        FILE(Verdict.NEEDS, "file"),
        SERVICE(Verdict.NEEDS, "service"),
        DEPARTURE(Verdict.RUNS, "may differ from Pig"),
        CHANCE(Verdict.RUNS, "no single right answer"),
        UNCHECKED(Verdict.RUNS, "only a run can tell"),
        WARNING(Verdict.RUNS, "warning");

        final Verdict verdict;
        final String label;

        Topic(Verdict verdict, String label) {
            this.verdict = verdict;
            this.label = label;
        }
    }

    Remark {
        subject = Secrets.masked(StandIns.shown(subject));
        message = Secrets.masked(StandIns.shown(message));
    }

    Remark(Topic topic, String subject, ScriptError error) {
        this(topic, subject, error.span(), error.getMessage(), error.hint());
    }

    boolean blocks() {
        return topic.verdict != Verdict.RUNS;
    }

    /** The line, with its file if that is another than the script. */
    String placeIn(Path script) {
        return span == null
                ? ""
                : (span.file().name().equals(script.toString())
                                ? "line "
                                : span.file().name() + ":")
                        + span.line();
    }
}

package io.pigonspark.submit.assess;

import io.pigonspark.spark.findings.Diagnosis;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An estate, for a terminal. */
final class TableReport {
    private final StringBuilder out = new StringBuilder();

    private TableReport() {}

    static String of(Estate estate) {
        TableReport report = new TableReport();
        report.line("VERDICT  SCRIPT");
        for (Assessment script : estate.scripts) {
            report.line("%-8s %s", script.verdict(), script.script);
            for (Remark remark : script.remarks()) {
                report.line(
                        "           %s%s [%s]",
                        remark.span() == null ? "" : remark.placeIn(script.script) + ": ",
                        remark.message(),
                        remark.topic().label);
                if (remark.hint() != null && remark.blocks() && remark.topic() != Remark.Topic.PARAMETER) {
                    report.line("             hint: %s", remark.hint());
                }
            }
        }
        report.section(
                "SCRIPTS  OBSTACLE",
                estate.obstacles(),
                obstacle -> report.line(
                        "%7d  %s: %s", obstacle.scripts().size(), obstacle.topic().label, obstacle.subject()));
        report.section(
                "LINEAGE",
                estate.lineage,
                link -> report.line("%s -> %s  (%s)", link.from().script, link.to().script, link.path()));
        report.section("NOT ASSESSED", estate.warnings, warning -> report.line("%s", warning));
        report.out.append('\n');
        report.line(
                "%s: %s",
                Diagnosis.count(estate.scripts.size(), "script"),
                Stream.of(Verdict.values())
                        .map(verdict -> verdict + " " + estate.count(verdict))
                        .collect(Collectors.joining(", ")));
        return report.out.toString();
    }

    private <T> void section(String heading, List<T> rows, Consumer<T> print) {
        if (!rows.isEmpty()) {
            out.append('\n').append(heading).append('\n');
            rows.forEach(print);
        }
    }

    /** A control character in a name must not steer the terminal. */
    @SuppressWarnings("AnnotateFormatMethod")
    private void line(String format, Object... values) {
        out.append(String.format(Locale.ROOT, format, values).replaceAll("\\p{Cc}", "\uFFFD"))
                .append('\n');
    }
}

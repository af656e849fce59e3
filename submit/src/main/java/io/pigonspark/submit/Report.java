package io.pigonspark.submit;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.findings.Finding;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a person reads on standard error: the errors as they come, and a closing summary. */
final class Report {
    private final PrintStream err;
    private final long started = System.nanoTime();
    private final Map<Finding.Topic, Finding> findings = new LinkedHashMap<>();
    private final List<String> outputs = new ArrayList<>();
    private final Set<String> shown = new HashSet<>();
    private Optional<Path> log = Optional.empty();
    private int stored;
    private int failed;
    private boolean logHelps;

    Report(PrintStream err) {
        this.err = err;
    }

    void logIsIn(Optional<Path> file) {
        log = file;
    }

    /** A relation that several batches compute counts once. */
    synchronized void found(List<Finding> more) {
        more.forEach(finding ->
                findings.merge(finding.topic(), finding, (old, again) -> again.count() > old.count() ? again : old));
    }

    void stored(String path, long records) {
        stored++;
        outputs.add("Stored " + Diagnosis.count(records, "record") + " in " + path);
    }

    void failed(String path, ScriptError error) {
        failed++;
        outputs.add("Failed to store " + path);
        error(error);
    }

    /** Shows an error once, however many outputs it fails. */
    void error(ScriptError error) {
        logHelps |= error.code() == ErrorCode.JOB;
        String text = ErrorRenderer.render("error", error);
        if (shown.add(text)) {
            err.print(text);
        }
    }

    void warn(ScriptError notice) {
        err.print(ErrorRenderer.render("warning", notice));
    }

    void unused(ScriptError error) {
        err.print(ErrorRenderer.render("warning (the relation is never used)", error));
    }

    ExitCode checked(String script) {
        if (!shown.isEmpty()) {
            return ExitCode.SCRIPT_ERROR;
        }
        err.println(script + " syntax OK");
        return ExitCode.SUCCESS;
    }

    ExitCode finish() {
        if (stored > 0 || failed == 0) {
            summarize(failed == 0 ? "Done" : "Failed");
        }
        pointToLog();
        return failed == 0 ? ExitCode.SUCCESS : stored == 0 ? ExitCode.FAILURE : ExitCode.PARTIAL_FAILURE;
    }

    ExitCode abort(ScriptError error) {
        error(error);
        if (stored > 0) {
            summarize("Stopped");
        }
        pointToLog();
        return ExitCode.of(error);
    }

    private void summarize(String ending) {
        if (findings.isEmpty() && outputs.isEmpty()) {
            return;
        }
        Diagnosis.lines(findings.values()).forEach(err::println);
        Diagnosis.recordsRead(findings.values())
                .forEach(
                        (path, records) -> err.println("Read " + Diagnosis.count(records, "record") + " from " + path));
        Diagnosis.counters(findings.values()).forEach(err::println);
        outputs.forEach(err::println);
        err.printf(Locale.ROOT, "%s in %.1f s%n", ending, (System.nanoTime() - started) / 1e9);
    }

    private void pointToLog() {
        log.filter(file -> logHelps).ifPresent(file -> err.println("Spark's log is in " + file));
    }
}

package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.Span;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.session.Addresses;
import io.pigonspark.spark.session.Settings;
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
import java.util.function.Consumer;

/** What a person reads on standard error: the errors as they come, and a closing summary. */
public final class Report {
    private final Settings settings;
    private final PrintStream err;
    private final Consumer<String> errors;
    private long started = System.nanoTime();
    private final Map<Finding.Topic, Finding> findings = new LinkedHashMap<>();
    private final List<String> outputs = new ArrayList<>();
    private final Set<String> shown = new HashSet<>();
    private final Set<Span> warned = new HashSet<>();
    private Optional<Path> log = Optional.empty();
    private int stored;
    private int failed;
    private boolean logHelps;
    private boolean namedLog;

    /** Errors go to {@code errors}, for a program may want them apart. */
    public Report(Settings settings, PrintStream err, Consumer<String> errors) {
        this.settings = settings;
        this.err = err;
        this.errors = errors;
    }

    /** Forgets the inputs of a session so far. */
    synchronized void beginAnew() {
        started = System.nanoTime();
        findings.clear();
        outputs.clear();
        shown.clear();
        warned.clear();
        stored = 0;
        failed = 0;
        logHelps = false;
    }

    /** Whether a person has been sent to the log. */
    public boolean hasNamedLog() {
        return namedLog;
    }

    public void logIsIn(Optional<Path> file) {
        log = file;
    }

    /** A relation that several batches compute counts once. */
    public synchronized void found(List<Finding> more) {
        more.forEach(finding ->
                findings.merge(finding.topic(), finding, (old, again) -> again.count() > old.count() ? again : old));
    }

    public void stored(String path, long records) {
        stored++;
        outputs.add("Stored " + Diagnosis.count(records, "record") + " in " + path);
    }

    void failed(String path, ScriptError error) {
        failed++;
        outputs.add("Failed to store " + path);
        if (!settings.cancellation().isRequested()) {
            error(error);
        }
    }

    /** Shows an error once, however many outputs it fails. */
    void error(ScriptError error) {
        logHelps |= error.code() == ErrorCode.JOB;
        String text = error.code() == ErrorCode.CANCELLED
                ? "Cancelled\n"
                : ErrorRenderer.render("error", Addresses.advise(error, settings));
        if (shown.add(text)) {
            errors.accept(text);
        }
    }

    /** A place is warned of once. */
    synchronized void warn(ScriptError notice) {
        if (notice.span() == null || warned.add(notice.span())) {
            err.print(ErrorRenderer.render("warning", notice));
        }
    }

    void unused(ScriptError error) {
        err.print(ErrorRenderer.render("warning (the relation is never used)", error));
    }

    public ExitCode checked(String script, List<ScriptError> faults) {
        faults.forEach(this::error);
        if (faults.isEmpty()) {
            err.println(script + " syntax OK");
            return ExitCode.SUCCESS;
        }
        if (shown.size() > 1) {
            err.println(script + " has " + Diagnosis.count(shown.size(), "error"));
        }
        return ExitCode.of(faults.get(0));
    }

    public ExitCode finish() {
        if (stored > 0 || failed == 0) {
            summarize(failed == 0 ? "Done" : "Failed");
        }
        pointToLog();
        return failed == 0 ? ExitCode.SUCCESS : stored == 0 ? ExitCode.FAILURE : ExitCode.PARTIAL_FAILURE;
    }

    public ExitCode abort(ScriptError error) {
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
        List<String> lines = new ArrayList<>(Diagnosis.lines(findings.values()));
        Diagnosis.recordsRead(findings.values())
                .forEach((path, records) -> lines.add("Read " + Diagnosis.count(records, "record") + " from " + path));
        lines.addAll(Diagnosis.counters(findings.values()));
        lines.addAll(outputs);
        lines.forEach(line -> err.println(Secrets.masked(line)));
        err.printf(Locale.ROOT, "%s in %.1f s%n", ending, (System.nanoTime() - started) / 1e9);
    }

    private void pointToLog() {
        namedLog |= logHelps;
        log.filter(file -> logHelps).ifPresent(file -> err.println("Spark's log is in " + file));
    }
}

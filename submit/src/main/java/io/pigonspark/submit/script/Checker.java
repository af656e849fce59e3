package io.pigonspark.submit.script;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.Attempt;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.planner.analysis.Analyzer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Goes on after each fault, and gathers those that do not follow from an earlier one. */
public final class Checker implements Supervisor, ScriptHost {
    /** It fits in a path, as a number and as an expression. */
    private static final String STAND_IN = "1";

    private final ScriptHost host;
    private final List<ScriptError> faults = new ArrayList<>();
    private final Set<ScriptError> seen = new HashSet<>();
    private final List<ScriptError> missing = new ArrayList<>();
    private final Set<String> undefined = new HashSet<>();

    public Checker(ScriptHost host) {
        this.host = host;
    }

    /** Missing parameters come first, as Pig finds them first. */
    public List<ScriptError> faults() {
        return List.copyOf(faults);
    }

    @Override
    public boolean step(ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute) {
        try {
            boolean more = reader.next().filter(execute).isPresent();
            analyzer.takeDormantErrors().forEach(error -> note(error, reader.attempt()));
            if (more) {
                checkCalls(reader.attempt(), analyzer);
            }
            return more;
        } catch (ScriptError error) {
            Attempt attempt = reader.attempt();
            note(error, attempt);
            checkCalls(attempt, analyzer);
            attempt.defines().forEach(name -> analyzer.spoil(name, error));
            undefined.addAll(attempt.defines());
            return true;
        }
    }

    /** A statement is not planned beyond its first fault, or at all if its input has one. */
    private void checkCalls(Attempt attempt, Analyzer analyzer) {
        for (FunctionSpec call : seen.isEmpty() ? List.<FunctionSpec>of() : attempt.calls()) {
            try {
                analyzer.require(call);
            } catch (ScriptError error) {
                if (error.code() == ErrorCode.UNKNOWN_FUNCTION) {
                    note(error, attempt);
                }
            }
        }
    }

    private void note(ScriptError error, Attempt attempt) {
        Span span = error.span();
        boolean namesUndefined = span != null
                && (error.code() == ErrorCode.UNKNOWN_FUNCTION || error.code() == ErrorCode.MACRO)
                && undefined.contains(span.text().replaceFirst("(?s)\\W.*", ""));
        boolean isRepeated = faults.stream()
                .anyMatch(known ->
                        Objects.equals(known.span(), span) && known.getMessage().equals(error.getMessage()));
        if (seen.add(error) && !isRepeated && !namesUndefined && !mayComeFromStandIn(error, attempt.span())) {
            faults.add(error);
        }
    }

    private boolean mayComeFromStandIn(ScriptError error, Span statement) {
        boolean isOwnFault = error.code() == ErrorCode.UNKNOWN_FUNCTION
                && !requireNonNull(error.span()).text().startsWith("$");
        return !isOwnFault
                && Stream.iterate(statement, Objects::nonNull, Span::macroCall)
                        .anyMatch(text -> missing.stream()
                                .anyMatch(parameter -> text.contains(requireNonNull(parameter.span()))));
    }

    @Override
    public String missing(ScriptError error) {
        if (missing.stream().noneMatch(known -> known.getMessage().equals(error.getMessage()))) {
            faults.add(error);
        }
        missing.add(error);
        return STAND_IN;
    }

    /** A command may hold a stand-in, and must not run with it. */
    @Override
    public String outputOf(String command, Span span) {
        return missing.isEmpty() ? host.outputOf(command, span) : STAND_IN;
    }

    @Override
    public SourceFile imported(String path, Span span) {
        return host.imported(path, span);
    }

    @Override
    public void warn(ScriptError notice) {
        host.warn(notice);
    }
}

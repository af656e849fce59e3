package io.pigonspark.submit.script;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Outline;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.planner.analysis.Analyzer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Goes on after each fault, and gathers those that do not follow from an earlier one. */
public final class Checker implements Supervisor {
    private final StandIns standIns;
    private final List<ScriptError> faults = new ArrayList<>();
    private final Set<ScriptError> seen = new HashSet<>();
    private final Set<ScriptError> raised = new HashSet<>();
    private final Set<String> undefined = new HashSet<>();

    public Checker(StandIns standIns) {
        this.standIns = standIns;
    }

    /** Missing parameters come first, as Pig finds them first. */
    public List<ScriptError> faults() {
        return Stream.concat(standIns.missing().stream(), faults.stream()).toList();
    }

    /** Whether a fault would end a run, as one in a relation that nothing uses does not. */
    public boolean isRaised(ScriptError fault) {
        return raised.contains(fault);
    }

    @Override
    public boolean step(ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute) {
        return step(reader, analyzer, execute, error -> false);
    }

    /** The same, leaving out the faults that may be none. */
    public boolean step(
            ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute, Predicate<ScriptError> isDoubtful) {
        Consumer<ScriptError> note = error -> {
            if (seen.add(error)
                    && isNews(error)
                    && !mayComeFromStandIn(error, reader.attempt().span())
                    && !isDoubtful.test(error)) {
                faults.add(error);
            }
        };
        Consumer<ScriptError> raise = error -> {
            raised.add(error);
            note.accept(error);
        };
        Optional<Statement> statement = Optional.empty();
        boolean more = true;
        try {
            statement = reader.next();
            more = statement.filter(execute).isPresent();
            analyzer.takeDormantErrors().forEach(note);
        } catch (ScriptError error) {
            raise.accept(error);
            reader.attempt().defines().forEach(name -> analyzer.spoil(name, error));
            undefined.addAll(reader.attempt().defines());
        }
        if (more && !seen.isEmpty()) {
            // A statement is not planned beyond its first fault, or at all if its input has one.
            reader.attempt().calls().forEach(call -> probe(() -> analyzer.require(call), raise));
            statement.stream()
                    .flatMap(read -> Outline.of(read).stream())
                    .filter(Checker::failsByItself)
                    .forEach(part -> probe(() -> analyzer.relation(part), raise));
        }
        return more;
    }

    private static boolean failsByItself(Operator part) {
        return part instanceof Operator.Alias
                || part instanceof Operator.Load
                || (part instanceof Operator.Order order && order.comparator() != null);
    }

    private void probe(Runnable planning, Consumer<ScriptError> raise) {
        try {
            planning.run();
        } catch (ScriptError error) {
            if (!seen.contains(error)
                    && List.of(ErrorCode.UNKNOWN_FUNCTION, ErrorCode.UNKNOWN_ALIAS, ErrorCode.UNSUPPORTED)
                            .contains(error.code())) {
                raise.accept(error);
            }
        }
    }

    private boolean isNews(ScriptError error) {
        Span span = error.span();
        boolean namesUndefined = span != null
                && (error.code() == ErrorCode.UNKNOWN_FUNCTION || error.code() == ErrorCode.MACRO)
                && undefined.contains(span.text().replaceFirst("(?s)\\W.*", ""));
        return !namesUndefined
                && faults.stream()
                        .noneMatch(known -> Objects.equals(known.span(), span)
                                && known.getMessage().equals(error.getMessage()));
    }

    private boolean mayComeFromStandIn(ScriptError error, Span statement) {
        return switch (error.code()) {
            case UNKNOWN_FUNCTION, UNSUPPORTED ->
                standIns.touches(statement)
                        && requireNonNull(error.span()).text().matches("(?s)[\\w.]*\\$.*");
            case UNKNOWN_FIELD, UNKNOWN_ALIAS ->
                standIns.shapes(statement)
                        || (standIns.touches(statement)
                                && requireNonNull(error.span()).text().contains("$"));
            default -> standIns.touches(statement);
        };
    }
}

package io.pigonspark.submit.script;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Outline;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.analysis.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the statements of a script that have no single right answer. It is shown them in order. */
public final class Chance {
    private static final Set<String> FUNCTIONS = Set.of("RANDOM", "CurrentTime", "UniqueID");

    private final Set<String> ordered = new HashSet<>();
    private final Map<String, String> definitions = new HashMap<>();

    /** A construct, and what it leaves open. */
    public record Cause(Span span, String construct, String effect) {}

    public List<Cause> in(Statement statement, List<FunctionSpec> calls) {
        List<Cause> causes = new ArrayList<>();
        if (statement instanceof Statement.DefineFunction definition) {
            definitions.put(definition.name(), Catalog.shortName(definition.function()));
        }
        for (FunctionSpec call : calls) {
            String name = definitions.getOrDefault(call.name(), Catalog.shortName(call));
            if (FUNCTIONS.contains(name)) {
                causes.add(new Cause(call.span(), name, "gives another value in each run"));
            }
        }
        for (Operator operator : Outline.of(statement)) {
            if (operator instanceof Operator.Sample) {
                causes.add(new Cause(operator.span(), "SAMPLE", "takes other rows in each run"));
            }
            limit(operator, ordered).ifPresent(causes::add);
            if (operator instanceof Operator.Foreach foreach) {
                Set<String> bags = new HashSet<>();
                for (Operator.Nested nested : foreach.block()) {
                    limit(nested.operator(), bags).ifPresent(causes::add);
                    note(nested.alias(), isOrdered(nested.operator(), bags), bags);
                }
            }
        }
        boolean isOrdered = statement instanceof Statement.Assign assign && isOrdered(assign.operator(), ordered);
        Outline.assigned(statement).forEach(alias -> note(alias, isOrdered, ordered));
        return causes;
    }

    private static void note(String alias, boolean isOrdered, Set<String> ordered) {
        if (isOrdered) {
            ordered.add(alias);
        } else {
            ordered.remove(alias);
        }
    }

    private static Optional<Cause> limit(Operator operator, Set<String> ordered) {
        return operator instanceof Operator.Limit limit && !isOrdered(limit.input(), ordered)
                ? Optional.of(new Cause(limit.span(), "LIMIT without ORDER", "may take any rows"))
                : Optional.empty();
    }

    private static boolean isOrdered(Operator written, Set<String> ordered) {
        Operator operator = Outline.bare(written);
        return operator instanceof Operator.Order
                || (operator instanceof Operator.Rank rank && !rank.keys().isEmpty())
                || (operator instanceof Operator.Alias alias && ordered.contains(alias.name()))
                || (operator instanceof Operator.Value value
                        && value.term() instanceof Term.Name name
                        && ordered.contains(name.written()))
                || (operator instanceof Operator.Limit limit && isOrdered(limit.input(), ordered))
                || (operator instanceof Operator.Foreach foreach && isOrdered(foreach.input(), ordered));
    }
}

package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.submit.convert.python.Code;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The calls that are made ahead of a statement's expressions, as columns, so that each is made once for a row. */
final class Hoisted {
    private final Set<Expression> shared = new HashSet<>();
    private final Map<List<Object>, String> names = new HashMap<>();
    private Frame rows;

    /** The alias of a nested block repeats its expression at each use, where one call of the user's code serves all. */
    Hoisted(Frame rows, List<Expression> expressions) {
        this.rows = rows;
        Set<Expression> seen = new HashSet<>();
        for (Expression expression : expressions) {
            Expressions.replace(expression, part -> {
                boolean isCall = Expressions.callsUsers(List.of(part));
                if (isCall && !seen.add(part)) {
                    shared.add(part);
                    return Optional.of(part);
                }
                return Optional.empty();
            });
        }
    }

    /** The rows with the columns so far. */
    Frame rows() {
        return rows;
    }

    boolean isShared(Expression expression) {
        return !shared.isEmpty() && shared.contains(expression);
    }

    /** Whether any part of an expression may become a column. */
    boolean reaches(Expression expression) {
        return Expressions.parts(expression).stream()
                .anyMatch(part -> isShared(part)
                        || (part instanceof Expression.Apply apply
                                && apply.operation() == Operation.CONDITIONAL
                                && !Expressions.isRepeatable(
                                        Expressions.parts(apply.operands().get(0)))));
    }

    Code column(Expression expression, @Nullable Code guard, Supplier<Code> value) {
        List<Object> use = Arrays.asList(expression, guard);
        if (!names.containsKey(use) || !Expressions.callsUsers(Expressions.parts(expression))) {
            Code code = value.get();
            String name = rows.unused("computed");
            rows = rows.withColumn(name, code);
            names.put(use, name);
        }
        return Py.col(requireNonNull(names.get(use)));
    }
}

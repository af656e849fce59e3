package io.pigonspark.planner.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Searches and rewrites whole expressions. */
public final class Expressions {
    private Expressions() {}

    /**
     * Replaces the outermost parts that {@code rule} answers for. It sees only parts that read the expression's own row,
     * so not those inside a nested operator or a scalar's relation.
     */
    public static Expression replace(Expression expression, Function<Expression, Optional<Expression>> rule) {
        return rule.apply(expression)
                .orElseGet(() -> expression instanceof Expression.Scalar
                        ? expression
                        : new Rebuild(rows -> replaceInBag(rows, rule), part -> replace(part, rule)).of(expression));
    }

    private static Relation replaceInBag(Relation rows, Function<Expression, Optional<Expression>> rule) {
        UnaryOperator<Expression> parts =
                rows instanceof Relation.Members ? bag -> replace(bag, rule) : UnaryOperator.identity();
        return new Rebuild(input -> replaceInBag(input, rule), parts).of(rows);
    }

    public static boolean readsRow(Expression expression) {
        AtomicBoolean found = new AtomicBoolean();
        replace(expression, part -> {
            found.compareAndSet(false, part instanceof Expression.Column);
            return Optional.empty();
        });
        return found.get();
    }

    /** The expression and every part of it, those of nested operators included, but not a scalar's relation. */
    public static List<Expression> parts(Expression expression) {
        List<Expression> parts = new ArrayList<>();
        collect(expression, parts);
        return parts;
    }

    /** The parts of the expressions that one node holds. */
    public static List<Expression> parts(Relation relation) {
        List<Expression> parts = new ArrayList<>();
        new Rebuild(UnaryOperator.identity(), part -> collect(part, parts)).of(relation);
        return parts;
    }

    public static boolean isRepeatable(List<Expression> parts) {
        return implementations(parts).allMatch(Expression.Implementation::isRepeatable);
    }

    public static boolean callsUsers(List<Expression> parts) {
        return implementations(parts).anyMatch(Expression.Implementation::isUsers);
    }

    public static Stream<Expression.Implementation> implementations(List<Expression> parts) {
        return parts.stream()
                .flatMap(part -> Stream.ofNullable(
                        part instanceof Expression.Call call
                                ? call.implementation()
                                : part instanceof Expression.Fold fold ? fold.function() : null));
    }

    /** The conditions that AND joins. */
    public static List<Expression> conjuncts(Expression condition) {
        return condition instanceof Expression.Apply both && both.operation() == Operation.AND
                ? both.operands().stream()
                        .flatMap(operand -> conjuncts(operand).stream())
                        .toList()
                : List.of(condition);
    }

    private static Expression collect(Expression expression, List<Expression> parts) {
        parts.add(expression);
        if (!(expression instanceof Expression.Scalar)) {
            new Rebuild(rows -> collect(rows, parts), part -> collect(part, parts)).of(expression);
        }
        return expression;
    }

    private static Relation collect(Relation rows, List<Expression> parts) {
        new Rebuild(input -> collect(input, parts), part -> collect(part, parts)).of(rows);
        return rows;
    }
}

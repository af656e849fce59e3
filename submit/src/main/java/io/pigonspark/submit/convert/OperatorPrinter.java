package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.lowering.KeyForms;
import io.pigonspark.spark.regex.AutomatonMatches;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Prints arithmetic, comparisons and MATCHES: as Spark's own wherever that gives Pig's result. */
final class OperatorPrinter {
    /** Patterns that Java reads as Pig's automaton does, once a dot takes line breaks. */
    private static final Pattern SAME_FOR_AUTOMATON =
            Pattern.compile("(?:[\\w :/,=@%()*+?-]|\\.[*+]|\\\\\\p{Punct}|\\[[\\w-]++]|(?<=[^(|])\\|)*+");

    private static final Map<Operation, String> OPERATORS = new EnumMap<>(Map.of(
            Operation.ADD,
            "+",
            Operation.SUBTRACT,
            "-",
            Operation.MULTIPLY,
            "*",
            Operation.DIVIDE,
            "/",
            Operation.MODULO,
            "%",
            Operation.AND,
            "&",
            Operation.OR,
            "|"));

    private static final Map<Operation, String> COMPARISONS = new EnumMap<>(Map.of(
            Operation.EQUAL,
            "==",
            Operation.NOT_EQUAL,
            "!=",
            Operation.LESS,
            "<",
            Operation.LESS_OR_EQUAL,
            "<=",
            Operation.GREATER,
            ">",
            Operation.GREATER_OR_EQUAL,
            ">="));

    private final Symbols symbols;
    private final Casts casts;
    private final ColumnPrinter row;

    OperatorPrinter(Vocabulary words, ColumnPrinter row) {
        this.symbols = words.symbols;
        this.casts = words.casts;
        this.row = row;
    }

    Code negation(Expression.Apply apply) {
        Code value = row.of(apply.operands().get(0));
        return Conversions.isPrimitiveNumber(apply.type())
                ? negated(value)
                : Py.pig("negate", value, casts.type(apply.type()));
    }

    private static Code negated(Code value) {
        return Py.bare(value) instanceof Code.Atom number && number.text().matches("0*[1-9].*|0\\..*[1-9].*")
                ? Py.lit(new Code.Atom("-" + number.text()))
                : value.prefixed("-");
    }

    static String operator(Expression.Apply apply) {
        return requireNonNull(OPERATORS.getOrDefault(apply.operation(), COMPARISONS.get(apply.operation())));
    }

    Code arithmetic(Expression.Apply apply) {
        Type type = apply.type();
        boolean hasSureDivisor = constantNumber(apply.operands().get(1))
                .filter(divisor -> divisor != 0)
                .isPresent();
        boolean isSparks = Conversions.isPrimitiveNumber(type)
                && switch (apply.operation()) {
                    case DIVIDE -> hasSureDivisor && type == ScalarType.DOUBLE;
                    case MODULO -> hasSureDivisor;
                    default -> true;
                };
        return row.lazily(
                apply,
                first -> first.method("isNotNull"),
                (first, second) -> isSparks
                        ? beside(apply, first, second)
                        : Py.pig(
                                apply.operation().name().toLowerCase(Locale.ROOT),
                                casts.widened(apply.operands().get(0)).orElse(first),
                                casts.widened(apply.operands().get(1)).orElse(second),
                                casts.type(type)));
    }

    /** Beside a column, a constant needs neither {@code F.lit} nor a cast. */
    private Code beside(Expression.Apply apply, Code left, Code right) {
        Optional<Code> leftNumber = casts.widened(apply.operands().get(0));
        Optional<Code> rightNumber = casts.widened(apply.operands().get(1));
        if (leftNumber.isPresent()
                && rightNumber.isEmpty()
                && !Py.isConstant(right)
                && OPERATORS.containsKey(apply.operation())) {
            return Py.bare(leftNumber.get()).op(operator(apply), right);
        }
        Code bare = Py.bare(rightNumber.orElse(right));
        // A linter would not have a comparison with True.
        return left.op(operator(apply), apply.operands().get(1).type() == ScalarType.BOOLEAN ? right : bare);
    }

    Code comparison(Expression.Apply apply) {
        Expression left = apply.operands().get(0);
        Expression right = apply.operands().get(1);
        Type type = left.type();
        if (!KeyForms.isFloating(type)) {
            return KeyForms.isOwnKey(type)
                    ? beside(apply, row.of(left), row.of(right))
                    : casts.forEquality(row.of(left), type).op(operator(apply), casts.forEquality(row.of(right), type));
        }
        // The two differ only in whether -0.0 is less than 0.0.
        boolean hidesSign = apply.operation() == Operation.GREATER || apply.operation() == Operation.LESS_OR_EQUAL;
        boolean isSparks = constantNumber(left).filter(number -> number != 0).isPresent()
                || constantNumber(right)
                        .filter(number -> number != 0 || hidesSign)
                        .isPresent();
        return isSparks
                ? beside(apply, row.of(left), row.of(right))
                : Py.pig("sortable", row.of(left))
                        .op(
                                operator(apply),
                                Py.pig("sortable", casts.widened(right).orElseGet(() -> row.of(right))));
    }

    /** Not one that stands for a parameter. */
    private Optional<Double> constantNumber(Expression expression) {
        Expression plain = expression instanceof Expression.Cast cast
                        && cast.operand().type().kind().compareTo(cast.type().kind()) < 0
                ? cast.operand()
                : expression;
        return plain instanceof Expression.Constant constant
                        && constant.value() instanceof Number number
                        && symbols.number(number) instanceof Code.Atom
                ? Optional.of(number.doubleValue())
                : Optional.empty();
    }

    Code matches(Expression text, Expression pattern) {
        if (!(pattern instanceof Expression.Constant constant && constant.value() instanceof String written)) {
            return Py.pig("matches", row.of(text), row.of(pattern));
        }
        boolean isJavas = !AutomatonMatches.suits(written);
        return symbols.isConstant(written)
                        && canBeEnclosed(written)
                        && (isJavas || SAME_FOR_AUTOMATON.matcher(written).matches())
                ? row.of(text).method("rlike", Literals.of((isJavas ? "\\A(?:" : "\\A(?s:") + written + ")\\z"))
                : Py.pig("matches_literal", row.of(text), symbols.text(written));
    }

    /** A quotation or a comment could swallow the closing bracket. */
    private static boolean canBeEnclosed(String pattern) {
        try {
            return !Pattern.compile(pattern).pattern().matches("(?s).*(\\\\Q|\\(\\?[a-zA-Z]*x).*");
        } catch (PatternSyntaxException e) {
            return false;
        }
    }
}

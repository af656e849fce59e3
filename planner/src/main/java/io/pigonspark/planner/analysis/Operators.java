package io.pigonspark.planner.analysis;

import static io.pigonspark.planner.types.ScalarType.BOOLEAN;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.TypeRules;
import io.pigonspark.planner.types.Untyped;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Type-checks Pig's operators and adds the casts that they imply. */
final class Operators {
    private Operators() {}

    static Expression unary(Term.Unary term, Expression operand) {
        return switch (term.operation()) {
            case IS_NULL -> Expression.apply(Operation.IS_NULL, BOOLEAN, operand);
            case NOT ->
                Expression.apply(
                        Operation.NOT, BOOLEAN, condition(term.operand().span(), operand));
            case NEGATE -> {
                Type type = operand.type() instanceof Untyped ? ScalarType.DOUBLE : operand.type();
                if (!type.kind().isNumber()) {
                    throw new ScriptError(ErrorCode.TYPE, term.span(), "cannot negate " + SchemaText.of(type));
                }
                yield Expression.apply(Operation.NEGATE, type, operand.castTo(type));
            }
        };
    }

    static Expression binary(Term.Binary term, Expression left, Expression right) {
        Operation operation = Operation.valueOf(term.operation().name());
        Type common = TypeRules.merge(left.type(), right.type()).orElse(null);
        Kind kind = common == null ? Kind.BAG : common.kind();
        Type operands = switch (term.operation()) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE ->
                kind == Kind.BYTEARRAY ? ScalarType.DOUBLE : kind.isNumber() ? common : null;
            case MODULO ->
                (kind == Kind.INT || kind == Kind.LONG || kind == Kind.BIGINTEGER) && !(right.type() instanceof Untyped)
                        ? common
                        : null;
            case EQUAL, NOT_EQUAL -> kind == Kind.BAG ? null : common;
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                kind.isComplex() || kind == Kind.BOOLEAN ? null : common;
            case MATCHES -> kind == Kind.CHARARRAY || kind == Kind.BYTEARRAY ? ScalarType.CHARARRAY : null;
            case AND, OR -> {
                condition(term.left().span(), left);
                yield condition(term.right().span(), right).type();
            }
        };
        if (operands == null) {
            throw incompatible(term.span(), "this operator", left.type(), right.type());
        }
        Type result = operation.compareTo(Operation.MODULO) <= 0 ? operands : BOOLEAN;
        return Expression.apply(operation, result, left.castTo(operands), right.castTo(operands));
    }

    static Expression conditional(
            Term.Conditional term, Expression condition, Expression whenTrue, Expression whenFalse) {
        Type a = Loose.settled(whenTrue.type());
        Type b = Loose.settled(whenFalse.type());
        Type common = a.kind() == b.kind()
                ? TypeRules.unify(a, b, true)
                : TypeRules.merge(a, b).orElseThrow(() -> incompatible(term.span(), "the two branches", a, b));
        // A branch that is declared as the result is passes on its value, whatever that is.
        Predicate<Expression> passes =
                branch -> common instanceof ScalarType && branch.type().equals(new Loose(common));
        Type type = passes.test(whenTrue) || passes.test(whenFalse) ? new Loose(common) : common;
        UnaryOperator<Expression> cast = branch -> passes.test(branch)
                ? branch
                : branch.castTo(Loose.settled(branch.type())).castTo(common).castTo(type);
        return Expression.apply(
                Operation.CONDITIONAL,
                type,
                condition(term.condition().span(), condition),
                cast.apply(whenTrue),
                cast.apply(whenFalse));
    }

    static Expression condition(Span span, Expression value) {
        if (value.type() != BOOLEAN && !value.type().equals(Untyped.NULL)) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    span,
                    "expected a condition but found " + SchemaText.of(value.type()),
                    "compare it with something, or cast it to boolean");
        }
        return value.castTo(BOOLEAN);
    }

    static ScriptError incompatible(Span span, String what, Type a, Type b) {
        String hint = a instanceof BagType || b instanceof BagType
                ? "a bag holds many values: FLATTEN it, or use an aggregate such as MAX"
                : "cast one side, as in (int)x or (chararray)x";
        return new ScriptError(
                ErrorCode.TYPE, span, what + " cannot combine " + SchemaText.of(a) + " with " + SchemaText.of(b), hint);
    }
}

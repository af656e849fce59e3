package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.TypeText;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.lowering.KeyForms;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;

/** Prints constants and casts. Every value has the Spark type that {@link NamedTypes} gives its own. */
final class Casts {
    private static final Set<Type> FROM_BYTES =
            Set.of(ScalarType.INT, ScalarType.LONG, ScalarType.FLOAT, ScalarType.DOUBLE, ScalarType.CHARARRAY);

    private final Symbols symbols;
    private final TypeText types;

    Casts(Symbols symbols, TypeText types) {
        this.symbols = symbols;
        this.types = types;
    }

    static Code as(Code value, Type type) {
        return value.method("cast", Literals.of(NamedTypes.of(type).catalogString()));
    }

    Code type(Type type) {
        return Literals.of(types.of(type));
    }

    Code constant(Expression.Constant constant) {
        Object value = constant.value();
        if (value instanceof BigInteger || value instanceof BigDecimal) {
            return Py.pig(
                    "cast", Py.lit(Literals.of(value.toString())), type(ScalarType.CHARARRAY), type(constant.type()));
        }
        Code plain = Py.lit(
                value instanceof String text
                        ? symbols.text(text)
                        : value instanceof Number number
                                ? symbols.number(number)
                                : value instanceof Boolean truth ? Literals.of(truth) : Literals.NONE);
        boolean needsCast = value == null
                || value instanceof Float
                || (value instanceof Long number && number == number.intValue());
        return needsCast ? as(plain, constant.type()) : plain;
    }

    /** A number that Spark will widen to the type of the column beside it. */
    Optional<Code> widened(Expression expression) {
        Expression plain = expression instanceof Expression.Cast cast
                        && cast.type() != ScalarType.FLOAT
                        && Conversions.isPrimitiveNumber(cast.type())
                        && cast.operand().type().kind().compareTo(cast.type().kind()) < 0
                ? cast.operand()
                : expression;
        return plain instanceof Expression.Constant constant
                        && (constant.value() instanceof Integer
                                || constant.value() instanceof Long
                                || constant.value() instanceof Double)
                ? Optional.of(Py.lit(symbols.number((Number) constant.value())))
                : Optional.empty();
    }

    Code cast(Code value, Type from, Type to) {
        if (from.equals(Untyped.NULL)) {
            return as(Py.lit(Literals.NONE), to);
        }
        if (Conversions.isIdentity(from, to.actual())) {
            return NamedTypes.of(from).equals(NamedTypes.of(to)) ? value : as(value, to);
        }
        if (Conversions.isSameInSpark(from, to)) {
            return as(value, to);
        }
        return from.equals(Untyped.TEXT) && FROM_BYTES.contains(to)
                ? Py.pig("to_" + to.kind(), value)
                : Py.pig("cast", value, type(from), type(to));
    }

    /** The form in which values are equal just when Pig's are. As keys, Spark takes -0.0 for 0.0 too. */
    Code forEquality(Code value, Type type) {
        return KeyForms.isOwnKey(type) || KeyForms.isFloating(type) ? value : Py.pig("key", value, type(type));
    }

    Code forOrder(Code value, Type type) {
        return type.actual().kind().isComplex() || type instanceof Loose
                ? Py.pig("key", value, type(type))
                : forEquality(value, type);
    }
}

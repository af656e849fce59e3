package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.BIGDECIMAL;
import static io.pigonspark.planner.types.Kind.BIGINTEGER;
import static io.pigonspark.planner.types.Kind.BYTEARRAY;
import static io.pigonspark.planner.types.Kind.DOUBLE;
import static io.pigonspark.planner.types.Kind.FLOAT;
import static io.pigonspark.planner.types.Kind.INT;
import static io.pigonspark.planner.types.Kind.LONG;
import static io.pigonspark.spark.function.Builtin.builtin;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.Arithmetic;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.DecimalText;
import io.pigonspark.spark.value.Tagged;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of numbers. Spark's own give null outside a domain, where Pig gives Java's infinities and NaN. */
public final class MathFunctions {
    private MathFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin(
                                "ABS",
                                "The absolute value, in the argument's type. Untyped text that is no number fails the job.")
                        .presumed(DOUBLE)
                        .alsoNamed("IntAbs", "LongAbs", "FloatAbs", "DoubleAbs", "BigIntegerAbs", "BigDecimalAbs")
                        .takes(BYTEARRAY)
                        .or(INT)
                        .or(LONG)
                        .or(FLOAT)
                        .or(DOUBLE)
                        .or(BIGINTEGER)
                        .or(BIGDECIMAL)
                        .means(call -> call.with(typed(call)).run(typed(call).type(), Abs::new))
                        .example("ABS(-3)", "3"),
                builtin(
                                "ROUND",
                                "The nearest whole number, with halves upward: a long for a double and an int for a float.")
                        .presumed(LONG)
                        .alsoNamed("DoubleRound", "FloatRound")
                        .takes(BYTEARRAY)
                        .or(INT)
                        .or(LONG)
                        .or(FLOAT)
                        .or(DOUBLE)
                        .means(MathFunctions::round)
                        .example("ROUND(-2.5)", "-2"),
                builtin(
                                "ROUND_TO",
                                "The number to some decimal digits, half-even unless a third argument is another of BigDecimal's modes.")
                        .presumed(DOUBLE)
                        .alsoNamed("DoubleRoundTo", "FloatRoundTo")
                        .takes(BYTEARRAY, BYTEARRAY)
                        .or(BYTEARRAY, BYTEARRAY, INT)
                        .or(DOUBLE, INT)
                        .or(DOUBLE, INT, INT)
                        .or(FLOAT, INT)
                        .or(FLOAT, INT, INT)
                        .means(MathFunctions::roundTo)
                        .example("ROUND_TO(2.665, 2)", "2.66")
                        .example("ROUND_TO(2.665, 2, 4)", "2.67"),
                real("CEIL", "The least whole number that is not less", Math::ceil, "1.2", "2.0"),
                real("FLOOR", "The greatest whole number that is not greater", Math::floor, "-1.2", "-2.0"),
                real("SQRT", "The square root", Math::sqrt, "16", "4.0"),
                real("CBRT", "The cube root", Math::cbrt, "-8", "-2.0"),
                real("EXP", "e to a power", Math::exp, "0", "1.0"),
                real("LOG", "The natural logarithm", Math::log, "0", "-Infinity"),
                real("LOG10", "The logarithm to base 10", Math::log10, "1000", "3.0"),
                real("SIN", "The sine of radians", Math::sin, "0", "0.0"),
                real("COS", "The cosine of radians", Math::cos, "0", "1.0"),
                real("TAN", "The tangent of radians", Math::tan, "0", "0.0"),
                real("ASIN", "The arc sine", Math::asin, "2", "NaN"),
                real("ACOS", "The arc cosine", Math::acos, "1", "0.0"),
                real("ATAN", "The arc tangent", Math::atan, "1", "0.7853981633974483"),
                real("SINH", "The hyperbolic sine", Math::sinh, "800", "Infinity"),
                real("COSH", "The hyperbolic cosine", Math::cosh, "0", "1.0"),
                real("TANH", "The hyperbolic tangent", Math::tanh, "800", "1.0"));
    }

    private static Builtin real(String name, String meaning, Real.Body body, String argument, String result) {
        return builtin(name, meaning + ", as a double.")
                .takes(DOUBLE)
                .runs(ScalarType.DOUBLE, () -> new Real(body))
                .example(name + "(" + argument + ")", result);
    }

    private static Expression typed(Invocation call) {
        return call.argument(0).type() instanceof Untyped
                ? AggregateFunctions.strictDouble(call.name(), call.argument(0))
                : call.argument(0);
    }

    private static Expression round(Invocation call) {
        Expression value = typed(call);
        if (value.type() == ScalarType.INT || value.type() == ScalarType.LONG) {
            return value;
        }
        return call.with(value).run(value.type() == ScalarType.FLOAT ? ScalarType.INT : ScalarType.LONG, Round::new);
    }

    private static Expression roundTo(Invocation call) {
        Expression value = typed(call);
        Expression mode = call.withDefaults(
                        2, new Expression.Constant(RoundTo.MODES.indexOf(RoundingMode.HALF_EVEN), ScalarType.INT))
                .argument(2);
        return call.with(value, call.argument(1).castTo(ScalarType.INT), mode).run(value.type(), RoundTo::new);
    }

    public static final class Real extends Kernel {
        private final Body body;

        interface Body extends DoubleUnaryOperator, Serializable {}

        Real(Body body) {
            this.body = body;
        }

        public double invoke(double value) {
            return body.applyAsDouble(value);
        }
    }

    public static final class Abs extends Kernel {
        public int invoke(int value) {
            return Math.abs(value);
        }

        public long invoke(long value) {
            return Math.abs(value);
        }

        public float invoke(float value) {
            return Math.abs(value);
        }

        public double invoke(double value) {
            return Math.abs(value);
        }

        public byte @Nullable [] invoke(byte @Nullable [] big) {
            return big == null || Tagged.bigDecimal(big).signum() >= 0
                    ? big
                    : new Arithmetic.Big(Operation.NEGATE).invoke(big);
        }
    }

    public static final class Round extends Kernel {
        public int invoke(float value) {
            return Math.round(value);
        }

        public long invoke(double value) {
            return Math.round(value);
        }
    }

    public static final class RoundTo extends Kernel {
        static final List<RoundingMode> MODES = List.of(RoundingMode.values());

        /** No double has digits beyond this place, on either side of the point. */
        private static final int FURTHEST_DIGIT = 400;

        public float invoke(float value, int digits, int mode) {
            return Float.isFinite(value) ? round(value, digits, mode).floatValue() : value;
        }

        public double invoke(double value, int digits, int mode) {
            return Double.isFinite(value) ? round(value, digits, mode).doubleValue() : value;
        }

        private BigDecimal round(double value, int digits, int mode) {
            try {
                return DecimalText.toBigDecimal(value)
                        .setScale(Math.max(-FURTHEST_DIGIT, Math.min(FURTHEST_DIGIT, digits)), MODES.get(mode));
            } catch (IndexOutOfBoundsException | ArithmeticException e) {
                throw failure(
                        "ROUND_TO cannot round " + value + " in mode " + mode,
                        "the modes are 0 to 6, such as 4 for halves away from zero");
            }
        }
    }
}

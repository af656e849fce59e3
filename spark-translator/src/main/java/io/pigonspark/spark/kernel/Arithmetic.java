package io.pigonspark.spark.kernel;

import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.KeyEncoder;
import io.pigonspark.spark.value.Tagged;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The arithmetic and comparisons in which Spark's operators differ from Pig's. */
public final class Arithmetic {
    private Arithmetic() {}

    /** Null for a zero divisor, though not for -0.0. Integers divide toward zero. */
    public static final class Divide extends Kernel {
        public @Nullable Integer invoke(int a, int b) {
            return b == 0 ? null : a / b;
        }

        public @Nullable Long invoke(long a, long b) {
            return b == 0 ? null : a / b;
        }

        public @Nullable Float invoke(float a, float b) {
            return Float.compare(b, 0) == 0 ? null : a / b;
        }

        public @Nullable Double invoke(double a, double b) {
            return Double.compare(b, 0) == 0 ? null : a / b;
        }
    }

    /** Fails the job on a zero divisor. */
    public static final class Modulo extends Kernel {
        public int invoke(int a, int b) {
            return (int) invoke((long) a, (long) b);
        }

        public long invoke(long a, long b) {
            if (b == 0) {
                throw located(moduloByZero(a));
            }
            return a % b;
        }
    }

    /** Arithmetic on two bigintegers or two bigdecimals. */
    public static final class Big extends Kernel {
        private static final int LEAST_QUOTIENT_SCALE = 6;

        private final Operation operation;

        public Big(Operation operation) {
            this.operation = operation;
        }

        public byte @Nullable [] invoke(byte @Nullable [] value) {
            return value == null ? null : like(value, Tagged.bigDecimal(value).negate());
        }

        public byte @Nullable [] invoke(byte @Nullable [] left, byte @Nullable [] right) {
            if (left == null || right == null) {
                return null;
            }
            BigDecimal a = Tagged.bigDecimal(left);
            BigDecimal b = Tagged.bigDecimal(right);
            if (operation == Operation.DIVIDE) {
                return b.signum() == 0 ? null : like(left, divide(a, b, Tagged.kind(left)));
            }
            if (operation == Operation.MODULO) {
                if (b.signum() <= 0) {
                    throw b.signum() == 0
                            ? located(moduloByZero(a))
                            : failure("a biginteger's modulus must be positive, not " + b, null);
                }
                return Tagged.of(a.toBigInteger().mod(b.toBigInteger()));
            }
            return like(
                    left,
                    operation == Operation.ADD
                            ? a.add(b)
                            : operation == Operation.SUBTRACT ? a.subtract(b) : a.multiply(b));
        }

        private static BigDecimal divide(BigDecimal a, BigDecimal b, Kind kind) {
            return kind == Kind.BIGINTEGER
                    ? a.divide(b, 0, RoundingMode.DOWN)
                    : a.divide(b, Math.max(LEAST_QUOTIENT_SCALE, a.scale() + b.precision() + 1), RoundingMode.HALF_UP);
        }

        private static byte[] like(byte[] operand, BigDecimal result) {
            return Tagged.kind(operand) == Kind.BIGINTEGER ? Tagged.of(result.toBigInteger()) : Tagged.of(result);
        }
    }

    /** A long that orders doubles as Java does: -0.0 below 0.0. NaN is the greatest, or for MIN the least. */
    public static final class ToSortable extends Kernel {
        private final boolean nanIsLeast;

        public ToSortable(boolean nanIsLeast) {
            this.nanIsLeast = nanIsLeast;
        }

        public long invoke(double value) {
            return nanIsLeast && Double.isNaN(value)
                    ? Long.MIN_VALUE
                    : KeyEncoder.sortableBits(Double.doubleToLongBits(value));
        }
    }

    /** The inverse of {@link ToSortable}. */
    public static final class FromSortable extends Kernel {
        public double invoke(long bits) {
            return bits == Long.MIN_VALUE ? Double.NaN : Double.longBitsToDouble(KeyEncoder.sortableBits(bits));
        }
    }

    private static DataError moduloByZero(Object dividend) {
        return new DataError("modulo by zero: " + dividend + " % 0", "guard it: (y == 0 ? null : x % y)");
    }
}

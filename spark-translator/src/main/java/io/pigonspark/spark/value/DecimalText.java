package io.pigonspark.spark.value;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Floats and doubles as Pig prints them, which is as Java did before version 19: 3e10f is 3.0000001E10. Later Javas give the
 * shortest text, and so differ on large numbers and on powers of two.
 */
public final class DecimalText {
    private static final int FLOAT_BITS = 24;
    private static final int DOUBLE_BITS = 53;
    private static final double LOG_OF_2 = Math.log10(2);

    private DecimalText() {}

    public static String of(float value) {
        return allJavasAgree(value, FLOAT_BITS, Float.MIN_NORMAL)
                ? Float.toString(value)
                : asBefore(value, Math.ulp(value));
    }

    public static String of(double value) {
        return allJavasAgree(value, DOUBLE_BITS, Double.MIN_NORMAL)
                ? Double.toString(value)
                : asBefore(value, Math.ulp(value));
    }

    /** Any other value's own text. */
    public static String ofAny(Object value) {
        if (value instanceof Float number) {
            return of(number.floatValue());
        }
        return value instanceof Double number ? of(number.doubleValue()) : value.toString();
    }

    /** In place of {@link BigDecimal#valueOf(double)}, which goes by the text. */
    public static BigDecimal toBigDecimal(double value) {
        return new BigDecimal(of(value));
    }

    private static boolean allJavasAgree(double value, int bits, double leastNormal) {
        double size = Math.abs(value);
        return size == 0
                || !Double.isFinite(size)
                || (size >= leastNormal && size < (1L << bits) && (size >= 0x1p-8 || !isPowerOfTwo(size)));
    }

    private static boolean isPowerOfTwo(double size) {
        return size == Math.ulp(size) || size == Math.scalb(1.0, exponent(size));
    }

    private static int exponent(double size) {
        return size < Double.MIN_NORMAL ? Math.getExponent(size * 0x1p64) - 64 : Math.getExponent(size);
    }

    /** None of these numbers is between a thousandth and ten million, where Java writes no exponent, but for 2^-9. */
    private static String asBefore(double value, double ulp) {
        double size = Math.abs(value);
        BigDecimal chosen =
                (size >= 1 && size < 0x1p63 ? whole((long) size, ulp) : identifying(size, ulp)).stripTrailingZeros();
        String sign = value < 0 ? "-" : "";
        if (size >= 1e-3 && size < 1) {
            return sign + chosen.toPlainString();
        }
        String digits = chosen.unscaledValue().toString();
        return sign + digits.charAt(0) + "." + (digits.length() > 1 ? digits.substring(1) : "0") + "E"
                + (digits.length() - 1 - chosen.scale());
    }

    /** What fits a long keeps all its digits, but for those below a quarter of its precision. */
    private static BigDecimal whole(long size, double ulp) {
        long unit = 1;
        while (unit * 10 <= ulp / 4) {
            unit *= 10;
        }
        return BigDecimal.valueOf(size / unit + (unit > 1 && size % unit >= unit / 2 ? 1 : 0))
                .multiply(BigDecimal.valueOf(unit));
    }

    /** Takes digits, at least two, until the number cut there, or the next above, is nearer than half the way to a neighbour. */
    private static BigDecimal identifying(double size, double ulp) {
        int power = estimatedPower(size);
        int lowestBit = lowestBit(size);
        int marginBit = exponent(ulp) - (isPowerOfTwo(size) ? 2 : 1);
        // The number and its margin, over 10^power, as whole multiples of 1 / unit.
        int shift = Math.max(0, power - Math.min(lowestBit, marginBit));
        BigInteger fives = BigInteger.valueOf(5).pow(Math.max(0, -power));
        BigInteger unit = BigInteger.valueOf(5).pow(Math.max(0, power)).shiftLeft(shift);
        BigInteger margin = fives.shiftLeft(marginBit - power + shift);
        BigInteger rest = BigInteger.valueOf((long) Math.scalb(size, -lowestBit))
                .multiply(fives)
                .shiftLeft(lowestBit - power + shift);
        BigInteger ten = unit.multiply(BigInteger.TEN);
        // Java computed in longs where these fit, and let its sums overflow.
        boolean inLongs = rest.bitLength() < 64 && ten.bitLength() < 64;
        long digits = 0;
        for (int place = power; ; place--) {
            BigInteger[] division = rest.divideAndRemainder(unit);
            digits = digits * 10 + division[0].longValue();
            rest = division[1].multiply(BigInteger.TEN);
            margin = margin.multiply(BigInteger.TEN);
            boolean overflows = inLongs && margin.longValue() <= 0;
            boolean cutWillDo = overflows || rest.compareTo(margin) < 0;
            boolean nextWillDo = overflows
                    || (inLongs
                            ? rest.add(margin).longValue() > ten.longValue()
                            : rest.add(margin).compareTo(ten) >= 0);
            if ((cutWillDo || nextWillDo) && (place < power || (power >= -3 && power < 8))) {
                int half = rest.shiftLeft(1).compareTo(ten);
                boolean roundsUp = nextWillDo && (!cutWillDo || half > 0 || (half == 0 && digits % 2 == 1));
                return BigDecimal.valueOf(digits + (roundsUp ? 1 : 0), -place);
            }
        }
    }

    /** By the tangent of the logarithm at 1.5, and so sometimes one too high, which can save a digit. */
    private static int estimatedPower(double size) {
        int exponent = exponent(size);
        return (int) Math.floor(
                (Math.scalb(size, -exponent) - 1.5) / (1.5 * Math.log(10)) + Math.log10(1.5) + exponent * LOG_OF_2);
    }

    private static int lowestBit(double size) {
        int unit = exponent(Math.ulp(size));
        return unit + Long.numberOfTrailingZeros((long) Math.scalb(size, -unit));
    }
}

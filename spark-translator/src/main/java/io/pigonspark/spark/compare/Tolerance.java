package io.pigonspark.spark.compare;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** How far apart two floating-point numbers may be, since the last digits of a sum depend on the order of its terms. */
public record Tolerance(double relative, double absolute) implements Serializable {
    /** As Java prints a double, so that a version such as 1.10 is text. */
    private static final Pattern FLOATING =
            Pattern.compile("-?(?:0|[1-9]\\d{0,30})\\.(?:0|\\d{0,30}[1-9])(?:[Ee][-+]?\\d{1,3})?");

    public static final Tolerance USUAL = new Tolerance(1e-9, 0);

    private static final int MONEY_DECIMALS = 4;
    private static final int EXACT_DIGITS = 14;

    static boolean isFloating(String text) {
        return text.indexOf('.') > 0
                && FLOATING.matcher(text).matches()
                && (StringUtils.containsNone(text, "Ee") || Double.isFinite(Double.parseDouble(text)));
    }

    boolean isExact() {
        return relative == 0 && absolute == 0;
    }

    boolean allows(String left, String right) {
        double a = Double.parseDouble(left);
        double b = Double.parseDouble(right);
        // A cent on a billion is no rounding error, unless the user says so.
        return a == b
                || (Math.abs(a - b) <= Math.max(absolute, relative * Math.max(Math.abs(a), Math.abs(b)))
                        && !(equals(USUAL) && isRound(left) && isRound(right)));
    }

    private static boolean isRound(String text) {
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        return number.scale() <= MONEY_DECIMALS && number.precision() <= EXACT_DIGITS;
    }

    /** Whether no pair of rows can reach across the gap between two sums of at most so many numbers. */
    boolean separates(double lower, double upper, int terms) {
        return upper - lower > 2 * (absolute * terms + relative * Math.max(Math.abs(lower), Math.abs(upper)));
    }

    @Override
    public String toString() {
        return isExact() ? "none" : "relative " + relative + (absolute == 0 ? "" : ", absolute " + absolute);
    }
}

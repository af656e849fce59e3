package io.pigonspark.spark.value;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads numbers from loaded text by PigStorage's rules. Plain decimals are read in place, the rest as Java would. */
public final class LoadedNumbers {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final int SAFE_LONG_DIGITS = 18;

    /** Up to here, both the digits and the power of ten are exact as doubles, so their quotient is rounded right. */
    private static final int SAFE_DOUBLE_DIGITS = 15;

    private static final int SAFE_FLOAT_DIGITS = 7;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final Pattern INTEGER = Pattern.compile("-?[0-9]+");

    private LoadedNumbers() {}

    public static @Nullable Integer toInt(UTF8String text) {
        long plain = plainInteger(text);
        if (plain == (int) plain) {
            return (int) plain;
        }
        Double value = javaDouble(text.toString());
        return value != null && value < Integer.MAX_VALUE + 1.0 && value > Integer.MIN_VALUE - 1.0
                ? (Integer) value.intValue()
                : null;
    }

    public static @Nullable Long toLong(UTF8String text) {
        long plain = plainInteger(text);
        return plain != NOT_PLAIN ? (Long) plain : oddLong(text.toString().trim());
    }

    private static @Nullable Long oddLong(String text) {
        String digits = text.endsWith("L") || text.endsWith("l") ? text.substring(0, text.length() - 1) : text;
        Double value = javaDouble(digits);
        if (value == null || !(Math.abs(value) <= (double) Long.MAX_VALUE)) {
            return null;
        }
        if (INTEGER.matcher(digits).matches() && new BigInteger(digits).bitLength() < Long.SIZE) {
            return Long.parseLong(digits);
        }
        return value.longValue();
    }

    public static @Nullable Double toDouble(UTF8String text) {
        double plain = plainDecimal(text, SAFE_DOUBLE_DIGITS);
        return Double.isNaN(plain) ? javaDouble(text.toString()) : (Double) plain;
    }

    public static @Nullable Float toFloat(UTF8String text) {
        double plain = plainDecimal(text, SAFE_FLOAT_DIGITS);
        if (!Double.isNaN(plain)) {
            return (float) plain;
        }
        String written = text.toString();
        return javaFloat(
                written.endsWith("F") || written.endsWith("f") ? written.substring(0, written.length() - 1) : written);
    }

    static @Nullable Double javaDouble(String text) {
        try {
            return mayBeNumber(text) ? Double.valueOf(text) : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    static @Nullable Float javaFloat(String text) {
        try {
            return mayBeNumber(text) ? Float.valueOf(text) : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Spares a column of words an exception for each row. */
    private static boolean mayBeNumber(String text) {
        return !text.isEmpty() && (text.charAt(0) <= '9' || text.startsWith("NaN") || text.startsWith("Infinity"));
    }

    private static long plainInteger(UTF8String text) {
        int length = text.numBytes();
        int first = length > 0 && Texts.byteAt(text, 0) == '-' ? 1 : 0;
        if (length == first || length - first > SAFE_LONG_DIGITS) {
            return NOT_PLAIN;
        }
        long value = 0;
        for (int i = first; i < length; i++) {
            int digit = Texts.byteAt(text, i) - '0';
            if (digit < 0 || digit > 9) {
                return NOT_PLAIN;
            }
            value = value * 10 + digit;
        }
        return first == 0 ? value : -value;
    }

    private static double plainDecimal(UTF8String text, int mostDigits) {
        int length = text.numBytes();
        int first = length > 0 && Texts.byteAt(text, 0) == '-' ? 1 : 0;
        long digits = 0;
        int point = -1;
        for (int i = first; i < length; i++) {
            int character = Texts.byteAt(text, i);
            if (character >= '0' && character <= '9') {
                digits = digits * 10 + (character - '0');
            } else if (character == '.' && point < 0) {
                point = i;
            } else {
                return Double.NaN;
            }
        }
        int count = length - first - (point < 0 ? 0 : 1);
        if (count == 0 || count > mostDigits) {
            return Double.NaN;
        }
        double value = point < 0 ? (double) digits : digits / POWERS_OF_TEN[length - 1 - point];
        return first == 0 ? value : -value;
    }
}

package io.pigonspark.spark.value;

import io.pigonspark.planner.types.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.ISODateTimeFormat;
import org.jspecify.annotations.Nullable;

/** Pig's casts between the simple types. Loaded text, chararrays and undeclared chararrays each parse differently. */
public final class ScalarCasts {
    private static final DateTimeFormatter ISO = ISODateTimeFormat.dateOptionalTimeParser();
    private static final int DATE_LENGTH = "2000-01-01".length();

    private ScalarCasts() {}

    /**
     * Reads ISO 8601, with a space allowed for the T. The text's own offset is kept.
     *
     * @throws IllegalArgumentException if the text is no such date
     */
    public static DateTime parseIso(String text, DateTimeZone zone) {
        boolean spaced = text.length() > DATE_LENGTH && text.charAt(DATE_LENGTH) == ' ';
        return ISO.withChronology(ISOChronology.getInstance(zone))
                .withOffsetParsed()
                .parseDateTime(spaced ? text.substring(0, DATE_LENGTH) + "T" + text.substring(DATE_LENGTH + 1) : text);
    }

    static ValueFunction fromLoaded(Kind to, DateTimeZone zone) {
        return switch (to) {
            case INT -> bytes -> LoadedNumbers.toInt((UTF8String) bytes);
            case LONG -> bytes -> LoadedNumbers.toLong((UTF8String) bytes);
            case FLOAT -> bytes -> LoadedNumbers.toFloat((UTF8String) bytes);
            case DOUBLE -> bytes -> LoadedNumbers.toDouble((UTF8String) bytes);
            case CHARARRAY -> bytes -> Texts.decode((UTF8String) bytes);
            case BYTEARRAY -> bytes -> bytes;
            case BOOLEAN, BIGINTEGER, BIGDECIMAL -> fromChararray(to);
            case DATETIME -> orNull(bytes -> Tagged.of(parseIso(bytes.toString(), zone)));
            case MAP, TUPLE, BAG -> throw new IllegalArgumentException(to.toString());
        };
    }

    static ValueFunction fromChararray(Kind to) {
        return switch (to) {
            case INT ->
                text -> {
                    Double value = LoadedNumbers.javaDouble(text.toString());
                    return value == null || value > Integer.MAX_VALUE + 1.0 ? null : (Object) value.intValue();
                };
            case LONG -> text -> chararrayToLong(text.toString());
            case FLOAT -> text -> LoadedNumbers.javaFloat(text.toString());
            case DOUBLE -> text -> LoadedNumbers.toDouble((UTF8String) text);
            case BOOLEAN ->
                text -> text.toString().equalsIgnoreCase("true")
                        ? Boolean.TRUE
                        : text.toString().equalsIgnoreCase("false") ? Boolean.FALSE : null;
            case BIGINTEGER -> orNull(text -> Tagged.of(new BigInteger(text.toString())));
            case BIGDECIMAL -> orNull(text -> Tagged.of(new BigDecimal(text.toString())));
            case CHARARRAY, BYTEARRAY -> text -> text;
            case DATETIME, MAP, TUPLE, BAG -> impossible(Kind.CHARARRAY, to);
        };
    }

    /** Pig is strict with a chararray that is declared as a bytearray, such as a piece from STRSPLIT. */
    static ValueFunction fromUndeclaredChararray(Kind to, DateTimeZone zone) {
        ValueFunction parse = to == Kind.INT
                ? orNull(text -> Integer.valueOf(text.toString()))
                : to == Kind.LONG
                        ? orNull(text -> Long.valueOf(text.toString()))
                        : to == Kind.DATETIME ? fromLoaded(to, zone) : fromChararray(to);
        return to == Kind.BOOLEAN
                ? parse
                : text -> {
                    Object value = parse.apply(text);
                    if (value == null) {
                        throw new DataError(
                                "cannot cast " + DataError.quote(text) + " to " + to,
                                "Pig fails on bad text in an untyped value that a function made; cast it to chararray first to get null");
                    }
                    return value;
                };
    }

    /** From a boolean, a number or a datetime. */
    static ValueFunction fromTyped(Kind from, Kind to) {
        if (to == Kind.CHARARRAY) {
            return value -> UTF8String.fromString(DecimalText.ofAny(Values.toJava(value)));
        }
        Function<Object, Number> read = from == Kind.BOOLEAN
                ? value -> (Boolean) value ? 1 : 0
                : from == Kind.DATETIME
                        ? value -> Tagged.instant((byte[]) value)
                        : value -> (Number) Values.toJava(value);
        return switch (to) {
            case BOOLEAN ->
                value -> read.apply(value) instanceof BigDecimal big
                        ? big.signum() != 0
                        : read.apply(value).doubleValue() != 0;
            case INT -> value -> read.apply(value).intValue();
            case LONG -> value -> read.apply(value).longValue();
            case FLOAT -> value -> read.apply(value).floatValue();
            case DOUBLE -> value -> read.apply(value).doubleValue();
            case BIGINTEGER ->
                value -> Tagged.of(
                        read.apply(value) instanceof BigDecimal big
                                ? big.toBigInteger()
                                : BigInteger.valueOf(read.apply(value).longValue()));
            case BIGDECIMAL -> orNull(value -> Tagged.of(toBigDecimal(read.apply(value))));
            case DATETIME, CHARARRAY, BYTEARRAY, MAP, TUPLE, BAG -> impossible(from, to);
        };
    }

    static ValueFunction impossible(Kind from, Kind to) {
        return value -> {
            throw new DataError("cannot cast a " + from + " to " + to, null);
        };
    }

    private static BigDecimal toBigDecimal(Number number) {
        if (number instanceof BigInteger big) {
            return new BigDecimal(big);
        }
        return number instanceof Float || number instanceof Double
                ? DecimalText.toBigDecimal(number.doubleValue())
                : BigDecimal.valueOf(number.longValue());
    }

    private static @Nullable Long chararrayToLong(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            Double value = LoadedNumbers.javaDouble(text);
            return value == null || value > (double) Long.MAX_VALUE ? null : (Long) value.longValue();
        }
    }

    private static ValueFunction orNull(ValueFunction parse) {
        return value -> {
            try {
                return parse.apply(value);
            } catch (IllegalArgumentException e) {
                return null;
            }
        };
    }
}

package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.planner.types.Kind.DATETIME;
import static io.pigonspark.planner.types.Kind.LONG;
import static io.pigonspark.spark.function.Builtin.builtin;
import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.ScalarCasts;
import io.pigonspark.spark.value.Tagged;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.joda.time.DateTimeFieldType;
import org.joda.time.DateTimeZone;
import org.joda.time.Months;
import org.joda.time.Period;
import org.joda.time.Years;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The functions of datetimes. Their patterns and arithmetic are Joda-Time's, as in Pig. */
public final class DateFunctions {
    private static final String SAMPLE = "ToDate('2021-01-02T03:04:05.006+02:00')";

    private DateFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin(
                                "ToDate",
                                "A datetime from milliseconds since 1970, from ISO 8601 text, or from text with a pattern and a zone. Bad text fails the job.")
                        .alsoNamed("ToDateISO", "ToDate2ARGS", "ToDate3ARGS")
                        .takes(LONG)
                        .or(CHARARRAY)
                        .or(CHARARRAY, CHARARRAY)
                        .or(CHARARRAY, CHARARRAY, CHARARRAY)
                        .runs(ScalarType.DATETIME, ToDate::new)
                        .example("ToDate('2021-03-04 05:06:07+01:00')", "2021-03-04T05:06:07.000+01:00")
                        .example("ToDate('4/3/2021', 'd/M/yyyy', 'Asia/Tokyo')", "2021-03-04T00:00:00.000+09:00"),
                builtin("ToString", "A datetime as ISO 8601 text, or by a pattern.")
                        .takes(DATETIME)
                        .or(DATETIME, CHARARRAY)
                        .runs(ScalarType.CHARARRAY, Format::new)
                        .example("ToString(" + SAMPLE + ", 'dd MMM yyyy HH:mm')", "02 Jan 2021 03:04"),
                builtin("ToMilliSeconds", "The milliseconds since 1970.")
                        .takes(DATETIME)
                        .means(call -> call.compute(ScalarType.LONG, zone -> time -> Tagged.instant((byte[]) time)))
                        .example("ToMilliSeconds(" + SAMPLE + ")", "1609549445006"),
                builtin("ToUnixTime", "The whole seconds since 1970.")
                        .takes(DATETIME)
                        .means(call ->
                                call.compute(ScalarType.LONG, zone -> time -> Tagged.instant((byte[]) time) / 1000))
                        .example("ToUnixTime(" + SAMPLE + ")", "1609549445"),
                builtin("CurrentTime", "The time at which the script began.")
                        .takes()
                        .runs(ScalarType.DATETIME, Now::new)
                        .example("(GetYear(CurrentTime()) > 2000 ? 'later' : 'earlier')", "later"),
                shift("AddDuration", 1)
                        .example("AddDuration(ToDate('2021-01-31T00:00Z'), 'P1M')", "2021-02-28T00:00:00.000Z"),
                shift("SubtractDuration", -1)
                        .example("SubtractDuration(ToDate('2021-01-01T00:00Z'), 'PT36H')", "2020-12-30T12:00:00.000Z"),
                between(
                        "Years",
                        (a, b) -> Years.yearsBetween(Tagged.dateTime(b), Tagged.dateTime(a))
                                .getYears(),
                        "1"),
                between(
                        "Months",
                        (a, b) -> Months.monthsBetween(Tagged.dateTime(b), Tagged.dateTime(a))
                                .getMonths(),
                        "12"),
                elapsed("Weeks", Duration.ofDays(7), "52"),
                elapsed("Days", Duration.ofDays(1), "367"),
                elapsed("Hours", Duration.ofHours(1), "8809"),
                elapsed("Minutes", Duration.ofMinutes(1), "528544"),
                elapsed("Seconds", Duration.ofSeconds(1), "31712645"),
                elapsed("MilliSeconds", Duration.ofMillis(1), "31712645006"),
                part("GetYear", "year", DateTimeFieldType.year(), "2021"),
                part("GetMonth", "month", DateTimeFieldType.monthOfYear(), "1"),
                part("GetDay", "day of the month", DateTimeFieldType.dayOfMonth(), "2"),
                part("GetHour", "hour", DateTimeFieldType.hourOfDay(), "3"),
                part("GetMinute", "minute", DateTimeFieldType.minuteOfHour(), "4"),
                part("GetSecond", "second", DateTimeFieldType.secondOfMinute(), "5"),
                part("GetMilliSecond", "millisecond", DateTimeFieldType.millisOfSecond(), "6"),
                part("GetWeek", "ISO week", DateTimeFieldType.weekOfWeekyear(), "53"),
                part("GetWeekYear", "year of the ISO week", DateTimeFieldType.weekyear(), "2020"));
    }

    private static Builtin part(String name, String meaning, DateTimeFieldType field, String example) {
        return builtin(name, "The " + meaning + ", in the datetime's own zone.")
                .takes(DATETIME)
                .runs(ScalarType.INT, () -> new Part(field))
                .example(name + "(" + SAMPLE + ")", example);
    }

    private static Builtin shift(String name, int direction) {
        return builtin(name, "The datetime, " + (direction > 0 ? "later" : "earlier") + " by an ISO 8601 period.")
                .takes(DATETIME, CHARARRAY)
                .runs(ScalarType.DATETIME, () -> new Shift(direction));
    }

    private static Builtin elapsed(String unit, Duration length, String example) {
        long millis = length.toMillis();
        return between(unit, (a, b) -> (Tagged.instant(a) - Tagged.instant(b)) / millis, example);
    }

    private static Builtin between(String unit, Between.Measure measure, String example) {
        return builtin(
                        unit + "Between",
                        "The first datetime minus the second, in whole " + unit.toLowerCase(Locale.ROOT) + ".")
                .takes(DATETIME, DATETIME)
                .runs(ScalarType.LONG, () -> new Between(measure))
                .example(unit + "Between(" + SAMPLE + ", ToDate('2020-01-01T00:00Z'))", example);
    }

    public static final class Between extends Kernel {
        private final Measure measure;

        interface Measure extends Serializable {
            long apply(byte[] later, byte[] earlier);
        }

        Between(Measure measure) {
            this.measure = measure;
        }

        public @Nullable Long invoke(byte @Nullable [] a, byte @Nullable [] b) {
            return a == null || b == null ? null : measure.apply(a, b);
        }
    }

    public static final class Shift extends Kernel {
        private final int direction;
        private transient @Nullable UTF8String known;
        private transient @Nullable Period parsed;

        Shift(int direction) {
            this.direction = direction;
        }

        private Period parse(UTF8String period) {
            if (parsed == null || !period.equals(known)) {
                parsed = new Period(period.toString());
                known = period.copy();
            }
            return parsed;
        }

        public byte @Nullable [] invoke(byte @Nullable [] time, @Nullable UTF8String period) {
            try {
                return time == null || period == null
                        ? null
                        : Tagged.of(Tagged.dateTime(time).withPeriodAdded(parse(period), direction));
            } catch (IllegalArgumentException e) {
                throw failure(DataError.quote(period) + " is no ISO 8601 period", "write it as P1D, P2M or PT30M");
            }
        }
    }

    public static final class Now extends Kernel {
        public byte[] invoke() {
            return Tagged.of(new DateTime(site().startedAt(), zone()));
        }
    }

    /** A kernel that takes a pattern, which is compiled again only when it changes. */
    public abstract static class Patterned extends Kernel {
        private transient @Nullable UTF8String known;
        private transient @Nullable DateTimeFormatter format;
        private transient @Nullable DateLayout layout;

        final DateTimeFormatter format(@Nullable UTF8String pattern) {
            if (format == null || pattern == null || !pattern.equals(known)) {
                format = DateTimeFormat.forPattern(Objects.toString(pattern, ""))
                        .withLocale(Locale.US)
                        .withChronology(ISOChronology.getInstance(zone()));
                known = requireNonNull(pattern).copy();
                layout = DateLayout.of(pattern.toString()).orElse(null);
            }
            return format;
        }

        final DateTime read(UTF8String text, @Nullable UTF8String pattern, @Nullable DateTimeZone given) {
            DateTimeFormatter general = format(pattern);
            DateTimeZone zone = given == null ? zone() : given;
            long instant = layout == null ? DateLayout.UNFIT : layout.read(text, zone);
            return instant == DateLayout.UNFIT
                    ? general.withZone(given).parseDateTime(text.toString())
                    : new DateTime(instant, zone);
        }
    }

    public static final class Format extends Patterned {
        public @Nullable UTF8String invoke(byte @Nullable [] time) {
            return time == null
                    ? null
                    : UTF8String.fromString(Tagged.dateTime(time).toString());
        }

        public @Nullable UTF8String invoke(byte @Nullable [] time, @Nullable UTF8String pattern) {
            try {
                return time == null
                        ? null
                        : UTF8String.fromString(
                                format(pattern).withChronology(null).print(Tagged.dateTime(time)));
            } catch (IllegalArgumentException e) {
                throw failure(DataError.quote(pattern) + " is no date pattern: " + e.getMessage(), null);
            }
        }
    }

    public static final class Part extends Kernel {
        private final DateTimeFieldType field;

        Part(DateTimeFieldType field) {
            this.field = field;
        }

        public @Nullable Integer invoke(byte @Nullable [] time) {
            return time == null ? null : Tagged.dateTime(time).get(field);
        }
    }

    public static final class ToDate extends Patterned {

        public byte[] invoke(long millis) {
            return Tagged.of(new DateTime(millis, zone()));
        }

        public byte @Nullable [] invoke(@Nullable UTF8String text) {
            return parse(text, written -> ScalarCasts.parseIso(written.toString(), zone()));
        }

        public byte @Nullable [] invoke(@Nullable UTF8String text, @Nullable UTF8String pattern) {
            return parse(text, written -> read(written, pattern, null));
        }

        public byte @Nullable [] invoke(
                @Nullable UTF8String text, @Nullable UTF8String pattern, @Nullable UTF8String zone) {
            return parse(
                    text,
                    written -> read(written, pattern, zone == null ? zone() : DateTimeZone.forID(zone.toString())));
        }

        private byte @Nullable [] parse(@Nullable UTF8String text, Function<UTF8String, DateTime> parser) {
            try {
                return text == null ? null : Tagged.of(parser.apply(text));
            } catch (IllegalArgumentException e) {
                throw failure(
                        "ToDate cannot read " + DataError.quote(text) + ": " + e.getMessage(),
                        "filter out such rows first, for example with MATCHES");
            }
        }
    }
}

package io.pigonspark.spark.function;

import org.joda.time.chrono.ISOChronology;
import io.pigonspark.spark.value.DataError;
import org.joda.time.DateTime;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.DateTimeZone;
import java.util.function.Function;
import io.pigonspark.spark.kernel.Kernel;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import io.pigonspark.spark.value.ScalarCasts;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.spark.value.Tagged;
import org.apache.spark.unsafe.types.UTF8String;
import static java.util.Objects.requireNonNull;
import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.planner.types.Kind.DATETIME;
import static io.pigonspark.planner.types.Kind.LONG;
import static io.pigonspark.spark.function.Builtin.builtin;

import org.joda.time.DateTimeFieldType;

/** The functions of datetimes. Their patterns and arithmetic are Joda-Time's, as in Pig. */
public final class DateFunctions {
    private static final String SAMPLE = "ToDate('2021-01-02T03:04:05.006+02:00')";

    private DateFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("ToDate", "A datetime from milliseconds since 1970, from ISO 8601 text, or from text with a pattern and a zone. Bad text fails the job.")
                        .alsoNamed("ToDateISO", "ToDate2ARGS", "ToDate3ARGS")
                        .takes(LONG)
                        .or(CHARARRAY)
                        .or(CHARARRAY, CHARARRAY)
                        .or(CHARARRAY, CHARARRAY, CHARARRAY)
                        .runs(ScalarType.DATETIME, ToDate::new)
                        .example("ToDate('2021-03-04 05:06:07+01:00')", "2021-03-04T05:06:07.000+01:00")
                        .example("ToDate('4/3/2021', 'd/M/yyyy', 'Asia/Tokyo')", "2021-03-04T00:00:00.000+09:00"),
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

    public static final class Part extends Kernel {
        private final DateTimeFieldType field;

        Part(DateTimeFieldType field) {
            this.field = field;
        }

        public @Nullable Integer invoke(byte @Nullable [] time) {
            return time == null ? null : Tagged.dateTime(time).get(field);
        }
    }

    public static final class ToDate extends Kernel {
        private transient @Nullable UTF8String known;
        private transient @Nullable DateTimeFormatter format;

        public byte[] invoke(long millis) {
            return Tagged.of(new DateTime(millis, zone()));
        }

        public byte @Nullable [] invoke(@Nullable UTF8String text) {
            return parse(text, written -> ScalarCasts.parseIso(written, zone()));
        }

        public byte @Nullable [] invoke(@Nullable UTF8String text, @Nullable UTF8String pattern) {
            return parse(text, written -> format(pattern).parseDateTime(written));
        }

        public byte @Nullable [] invoke(@Nullable UTF8String text, @Nullable UTF8String pattern, @Nullable UTF8String zone) {
            return parse(text, written -> format(pattern).withZone(zone == null ? zone() : DateTimeZone.forID(zone.toString())).parseDateTime(written));
        }

        private byte @Nullable [] parse(@Nullable UTF8String text, Function<String, DateTime> parser) {
            try {
                return text == null ? null : Tagged.of(parser.apply(text.toString()));
            } catch (IllegalArgumentException e) {
                throw failure("ToDate cannot read " + DataError.quote(text) + ": " + e.getMessage(), "filter out such rows first, for example with MATCHES");
            }
        }

        private DateTimeFormatter format(@Nullable UTF8String pattern) {
            if (format == null || pattern == null || !pattern.equals(known)) {
                format = DateTimeFormat.forPattern(Objects.toString(pattern, "")).withLocale(Locale.US).withChronology(ISOChronology.getInstance(zone()));
                known = requireNonNull(pattern).copy();
            }
            return format;
        }
    }
}

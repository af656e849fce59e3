package io.pigonspark.spark.format.columnar;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.natural.HiveValues;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.GJChronology;
import org.joda.time.chrono.JulianChronology;

/**
 * ORC's dates and timestamps have no zone. Pig takes a file's number for an instant. Spark takes it for a time in the
 * JVM's zone, and an early one for a Julian date, both of which are undone here.
 */
final class OrcValues extends HiveValues {
    private static final long GREGORIAN_REFORM =
            GJChronology.getInstanceUTC().getGregorianCutover().getMillis();

    @Override
    protected ValueFunction simple(DataType from, Type to, DateTimeZone zone) {
        if (from.equals(DataTypes.DateType)) {
            return as(ScalarType.DATETIME, to, zone, days -> stored(TimeUnit.DAYS.toMillis((Integer) days), zone));
        }
        if (from.equals(DataTypes.TimestampType)) {
            ZoneRules clocks = ZoneId.systemDefault().getRules();
            return as(ScalarType.DATETIME, to, zone, micros -> {
                long instant = millis(micros);
                int offset = clocks.getOffset(Instant.ofEpochMilli(instant)).getTotalSeconds();
                return stored(instant + TimeUnit.SECONDS.toMillis(offset), zone);
            });
        }
        return super.simple(from, to, zone);
    }

    private static byte[] stored(long wallClock, DateTimeZone zone) {
        return Tagged.of(new DateTime(wallClock < GREGORIAN_REFORM ? julian(wallClock) : wallClock, zone));
    }

    /** The instant that has the same year, day and time in the Julian calendar. */
    private static long julian(long wallClock) {
        DateTime iso = new DateTime(wallClock, DateTimeZone.UTC);
        // That calendar has no year 0.
        int year = iso.getYear() > 0 ? iso.getYear() : iso.getYear() - 1;
        return JulianChronology.getInstanceUTC()
                .getDateTimeMillis(year, iso.getMonthOfYear(), iso.getDayOfMonth(), iso.getMillisOfDay());
    }
}

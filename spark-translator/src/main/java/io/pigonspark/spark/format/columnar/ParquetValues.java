package io.pigonspark.spark.format.columnar;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.natural.FromSpark;
import io.pigonspark.spark.value.DecimalText;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;

/** The simple values that ParquetLoader gives otherwise than Spark. */
final class ParquetValues extends FromSpark {
    private static final int DIGITS_OF_A_LONG = 18;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);

    @Override
    protected ValueFunction simple(DataType from, Type to, DateTimeZone zone) {
        if (from.equals(DataTypes.TimestampType)) {
            return as(Untyped.TEXT, to, zone, micros -> int96((Long) micros));
        }
        return from instanceof DecimalType decimal && decimal.precision() <= DIGITS_OF_A_LONG
                ? as(ScalarType.BIGDECIMAL, to, zone, value -> Tagged.of(throughDouble(number(value))))
                : super.simple(from, to, zone);
    }

    /** Pig gives the column's own twelve bytes, which Spark reads only as a timestamp. */
    private static UTF8String int96(long micros) {
        return UTF8String.fromBytes(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(TimeUnit.MICROSECONDS.toNanos(Math.floorMod(micros, MICROS_PER_DAY)))
                .putInt((int) Math.floorDiv(micros, MICROS_PER_DAY) + JULIAN_DAY_OF_1970)
                .array());
    }

    /** Pig's short decimals pass through a double, and print as one. We keep the digits that this would lose. */
    private static BigDecimal throughDouble(BigDecimal exact) {
        BigDecimal pigs = DecimalText.toBigDecimal(exact.unscaledValue().doubleValue() / Math.pow(10, exact.scale()));
        return pigs.compareTo(exact) == 0 ? pigs : exact;
    }
}

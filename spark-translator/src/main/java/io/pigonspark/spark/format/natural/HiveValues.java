package io.pigonspark.spark.format.natural;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import java.math.BigDecimal;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;

/** Values as Hive hands them to Pig: a decimal has no zeros at the end of its fraction, and a CHAR is padded. */
public class HiveValues extends FromSpark {
    @Override
    protected ValueFunction simple(DataType from, Type to, DateTimeZone zone) {
        if (from instanceof DecimalType) {
            return as(ScalarType.BIGDECIMAL, to, zone, decimal -> {
                BigDecimal trimmed = number(decimal).stripTrailingZeros();
                return Tagged.of(trimmed.scale() < 0 ? trimmed.setScale(0) : trimmed);
            });
        }
        if (from instanceof CharType fixed) {
            UTF8String space = UTF8String.fromString(" ");
            return as(ScalarType.CHARARRAY, to, zone, text -> ((UTF8String) text).rpad(fixed.length(), space));
        }
        return super.simple(from, to, zone);
    }
}

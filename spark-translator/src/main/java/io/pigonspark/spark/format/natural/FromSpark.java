package io.pigonspark.spark.format.natural;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/**
 * Turns values of Spark's natural types into Pig's values as we hold them. A subclass adds the ways in which one of
 * Pig's loaders reads a simple type.
 */
public class FromSpark implements Serializable {
    /** The Pig type has the natural one's shape, field for field. Its simple types may need a cast. */
    public final ValueFunction converter(DataType from, Type declared, DateTimeZone zone) {
        Type to = declared.actual();
        if (from instanceof StructType struct) {
            return tuple(struct, ((TupleType) to).schema(), zone);
        }
        if (from instanceof ArrayType array) {
            return bag(array.elementType(), ((BagType) to).schema(), zone);
        }
        if (from instanceof org.apache.spark.sql.types.MapType map) {
            return map(map.keyType(), map.valueType(), ((MapType) to).value(), zone);
        }
        return simple(from, to, zone);
    }

    protected ValueFunction simple(DataType from, Type to, DateTimeZone zone) {
        return as(PigTypes.of(from), to, zone, held(from, zone));
    }

    /** A conversion that gives values of one type, followed by the cast to another. */
    protected static ValueFunction as(Type given, Type to, DateTimeZone zone, ValueFunction conversion) {
        return Nested.chain(conversion, Nested.cast(given, to, zone));
    }

    /** Pig's datetime ends at milliseconds. */
    protected static long millis(Object micros) {
        return Math.floorDiv((Long) micros, 1000);
    }

    protected static BigDecimal number(Object decimal) {
        return ((Decimal) decimal).toJavaBigDecimal();
    }

    private static ValueFunction held(DataType from, DateTimeZone zone) {
        if (from.equals(DataTypes.ByteType) || from.equals(DataTypes.ShortType)) {
            return number -> ((Number) number).intValue();
        }
        if (from.equals(DataTypes.BinaryType)) {
            return bytes -> UTF8String.fromBytes((byte[]) bytes);
        }
        if (from instanceof DecimalType) {
            return decimal -> Tagged.of(number(decimal));
        }
        if (from.equals(DataTypes.TimestampType)) {
            return micros -> Tagged.of(new DateTime(millis(micros), zone));
        }
        if (from.equals(DataTypes.TimestampNTZType)) {
            return micros -> Tagged.of(local(millis(micros), zone));
        }
        return from.equals(DataTypes.DateType)
                ? days -> Tagged.of(local(TimeUnit.DAYS.toMillis((Integer) days), zone))
                : Nested.SAME;
    }

    /** A time that the zone's clocks skip moves on by the length of the gap. */
    private static DateTime local(long wallClock, DateTimeZone zone) {
        return new DateTime(zone.convertLocalToUTC(wallClock, false), zone);
    }

    private ValueFunction tuple(StructType from, Schema to, DateTimeZone zone) {
        List<Nested.Part> parts = new ArrayList<>();
        for (StructField field : from.fields()) {
            int i = parts.size();
            parts.add(new Nested.Part(i, field.dataType(), converter(field.dataType(), to.typeAt(i), zone)));
        }
        return Nested.struct(parts.size(), parts);
    }

    private ValueFunction bag(DataType element, Schema to, DateTimeZone zone) {
        if (PigTypes.isBare(element, to)) {
            ValueFunction field = converter(element, to.typeAt(0), zone);
            return array -> Nested.each((ArrayData) array, element, value -> Values.row(field.applyOrNull(value)));
        }
        ValueFunction tuple = tuple((StructType) element, to, zone);
        // A bag has no null members.
        InternalRow nulls = new GenericInternalRow(to.fields().size());
        return array -> Nested.each((ArrayData) array, element, value -> value == null ? nulls : tuple.apply(value));
    }

    private ValueFunction map(DataType keyType, DataType valueType, Type to, DateTimeZone zone) {
        ValueFunction key = simple(keyType, ScalarType.CHARARRAY, zone);
        ValueFunction value = converter(valueType, to, zone);
        return map -> {
            ArrayData keys = ((MapData) map).keyArray();
            ArrayData values = ((MapData) map).valueArray();
            MapBuilder entries = new MapBuilder();
            for (int i = 0; i < keys.numElements(); i++) {
                // Spark's own maps have no null key, but a file's can, and Pig drops it.
                if (!keys.isNullAt(i)) {
                    entries.put(
                            (UTF8String) key.apply(keys.get(i, keyType)),
                            value.applyOrNull(Values.get(values, i, valueType)));
                }
            }
            return entries.build();
        };
    }
}

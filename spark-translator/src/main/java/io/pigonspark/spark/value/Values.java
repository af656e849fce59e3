package io.pigonspark.spark.value;

import io.pigonspark.planner.types.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;

/** Makes and reads Spark's internal values. */
public final class Values {
    private Values() {}

    /**
     * A row as a tuple. Never choose between an array and a row with {@code ?:}, for javac would name their supertype in
     * Scala 2.12, which 2.13 lacks.
     */
    public static SpecializedGetters tupleIn(InternalRow row, boolean isOpen) {
        if (isOpen) {
            return row.getArray(0);
        }
        return row;
    }

    public static InternalRow row(@Nullable Object... columns) {
        return new GenericInternalRow(columns);
    }

    public static ArrayData array(List<?> elements) {
        return new GenericArrayData(elements.toArray());
    }

    public static @Nullable Object get(SpecializedGetters holder, int index, DataType type) {
        if (holder.isNullAt(index)) {
            return null;
        }
        // Spark's own getter for any type is slow to tell them apart.
        if (type instanceof StringType) {
            return holder.getUTF8String(index);
        }
        if (type instanceof IntegerType) {
            return holder.getInt(index);
        }
        if (type instanceof LongType) {
            return holder.getLong(index);
        }
        return type instanceof DoubleType ? (Object) holder.getDouble(index) : holder.get(index, type);
    }

    /** A value that outlives the buffer that it was read from. */
    public static Object copy(Object value) {
        if (value instanceof UTF8String text) {
            return text.copy();
        }
        return value instanceof InternalRow row ? row.copy() : value instanceof ArrayData array ? array.copy() : value;
    }

    /** Spark's form of a Java value of one of the simple types. */
    public static Object fromJava(Object value) {
        if (value instanceof String text) {
            return UTF8String.fromString(text);
        }
        if (value instanceof BigInteger number) {
            return Tagged.of(number);
        }
        if (value instanceof BigDecimal number) {
            return Tagged.of(number);
        }
        return value instanceof DateTime time ? Tagged.of(time) : value;
    }

    /** The Java form of a value of one of the simple types. */
    public static Object toJava(Object value) {
        if (value instanceof byte[] tagged) {
            Kind kind = Tagged.kind(tagged);
            return kind == Kind.DATETIME
                    ? Tagged.dateTime(tagged)
                    : kind == Kind.BIGINTEGER ? Tagged.bigInteger(tagged) : Tagged.bigDecimal(tagged);
        }
        return value instanceof UTF8String ? value.toString() : value;
    }

    /** The order of a type that is its own key form. */
    public static Comparator<Object> order(DataType type) {
        if (type.equals(DataTypes.StringType)) {
            return (a, b) -> Texts.compare((UTF8String) a, (UTF8String) b);
        }
        if (type.equals(DataTypes.BinaryType)) {
            return (a, b) -> Arrays.compareUnsigned((byte[]) a, (byte[]) b);
        }
        if (type.equals(DataTypes.BooleanType)) {
            return (a, b) -> Boolean.compare((Boolean) a, (Boolean) b);
        }
        return type.equals(DataTypes.IntegerType) || type.equals(DataTypes.LongType)
                ? (a, b) -> Long.compare(((Number) a).longValue(), ((Number) b).longValue())
                : (a, b) -> Double.compare(((Number) a).doubleValue(), ((Number) b).doubleValue());
    }
}

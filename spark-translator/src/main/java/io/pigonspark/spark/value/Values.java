package io.pigonspark.spark.value;

import io.pigonspark.planner.types.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;

/** Makes and reads Spark's internal values. */
public final class Values {
    private Values() {}

    public static InternalRow row(@Nullable Object... columns) {
        return new GenericInternalRow(columns);
    }

    public static ArrayData array(List<?> elements) {
        return new GenericArrayData(elements.toArray());
    }

    public static @Nullable Object get(SpecializedGetters holder, int index, DataType type) {
        return holder.isNullAt(index) ? null : holder.get(index, type);
    }

    /** Whether two rows are equal in their first columns, which are key forms of these types. */
    public static boolean startAlike(InternalRow a, InternalRow b, DataType[] types) {
        for (int i = 0; i < types.length; i++) {
            if (!Objects.deepEquals(get(a, i, types[i]), get(b, i, types[i]))) {
                return false;
            }
        }
        return true;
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

package io.pigonspark.spark.format.natural;

import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Builds the conversion of a struct or an array from those of its parts. */
public final class Nested {
    /** The conversion that changes nothing. A value that needs no other is not copied. */
    public static final ValueFunction SAME = value -> value;

    /** Where a field of the result comes from. */
    public record Part(int position, DataType type, ValueFunction conversion) {
        /** A field that is always null. */
        public static final Part ABSENT = new Part(-1, DataTypes.NullType, SAME);
    }

    private Nested() {}

    /** From a struct with {@code width} fields. */
    public static ValueFunction struct(int width, List<Part> parts) {
        if (width == parts.size()
                && IntStream.range(0, width)
                        .allMatch(i -> parts.get(i).position == i
                                && parts.get(i).conversion.equals(SAME))) {
            return SAME;
        }
        Part[] all = parts.toArray(Part[]::new);
        return struct -> {
            Object[] fields = new Object[all.length];
            for (int i = 0; i < all.length; i++) {
                Part part = all[i];
                if (part.position >= 0) {
                    fields[i] = part.conversion.applyOrNull(Values.get((InternalRow) struct, part.position, part.type));
                }
            }
            return new GenericInternalRow(fields);
        };
    }

    public static ValueFunction array(DataType element, ValueFunction conversion) {
        return conversion.equals(SAME) ? SAME : array -> each((ArrayData) array, element, conversion::applyOrNull);
    }

    static ArrayData each(ArrayData array, DataType element, UnaryOperator<@Nullable Object> conversion) {
        Object[] elements = new Object[array.numElements()];
        Arrays.setAll(elements, i -> conversion.apply(Values.get(array, i, element)));
        return new GenericArrayData(elements);
    }

    static ValueFunction chain(ValueFunction first, ValueFunction second) {
        return first.equals(SAME)
                ? second
                : second.equals(SAME) ? first : value -> second.applyOrNull(first.apply(value));
    }

    /** Pig's cast. */
    public static ValueFunction cast(Type from, Type to, DateTimeZone zone) {
        return Conversions.isIdentity(from, to) ? SAME : new Conversions(zone).between(from, to);
    }
}

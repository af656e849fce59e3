package io.pigonspark.spark.format.natural;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Iterators;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/**
 * Turns Pig's values as we hold them into values of Spark's natural types. A subclass adds what one of Pig's storers
 * does with a value that its column cannot hold.
 */
public class ToSpark implements Serializable {
    /** The rows with one column for each declared field. Values beyond those are dropped, as Pig's storers drop them. */
    public final JavaRDD<InternalRow> rows(JavaRDD<InternalRow> rows, Schema from, StructType to, DateTimeZone zone) {
        return rows.mapPartitions(part -> {
            ValueFunction convert = from.isOpen() ? open(from, to, zone) : struct(from, to, zone);
            return Iterators.mapped(part, row -> (InternalRow) requireNonNull(convert.apply(row)));
        });
    }

    /** Whether a column can hold a value, which is in its Java form. A decimal may be rounded to fit. */
    protected boolean fits(Object value, DataType column) {
        if (column instanceof DecimalType decimal) {
            return rounded((BigDecimal) value, decimal).precision() <= decimal.precision();
        }
        if (column instanceof CharType || column instanceof VarcharType) {
            int most = column instanceof CharType fixed ? fixed.length() : ((VarcharType) column).length();
            return ((String) value).length() <= most;
        }
        return !(value instanceof Integer number)
                || number == (column.equals(DataTypes.ByteType) ? number.byteValue() : number.shortValue());
    }

    /** Told of a value that does not fit. If this returns, null is stored. */
    protected void refuse(Object value, DataType column) {
        throw unfit(value, column);
    }

    protected static DataError unfit(Object value, DataType column) {
        return new DataError(
                "the value " + DataError.quote(value) + " does not fit in " + column.catalogString(), null);
    }

    private ValueFunction converter(Type declared, DataType to, DateTimeZone zone) {
        Type from = declared.actual();
        if (to.equals(DataTypes.BinaryType)) {
            return bytes(from);
        }
        if (to instanceof StructType struct
                && from instanceof TupleType tuple
                && tuple.schema().fields().size() == struct.size()) {
            return struct(tuple.schema(), struct, zone);
        }
        if (to instanceof ArrayType list
                && from instanceof TupleType tuple
                && tuple.schema().isOpen()) {
            Type element = tuple.schema().typeAt(0);
            return Nested.array(SparkTypes.of(element), converter(element, list.elementType(), zone));
        }
        if (to instanceof ArrayType array
                && array.elementType() instanceof ArrayType
                && from instanceof BagType bag
                && bag.schema().isOpen()) {
            return Nested.array(
                    SparkTypes.row(bag.schema()), field(0, new TupleType(bag.schema()), array.elementType(), zone));
        }
        if (to instanceof ArrayType array
                && from instanceof BagType bag
                && !bag.schema().isOpen()) {
            return array(bag.schema(), array.elementType(), zone);
        }
        if (to instanceof org.apache.spark.sql.types.MapType target && from instanceof MapType map) {
            return map(map, target.valueType(), zone);
        }
        Type own = PigTypes.of(to);
        return Nested.chain(
                Nested.cast(declared, own, zone), own.kind().isComplex() ? converter(own, to, zone) : simple(to));
    }

    /** A bytearray that really is something else is stored as its text. */
    private static ValueFunction bytes(Type from) {
        if (SparkTypes.of(from).equals(DataTypes.StringType)) {
            return text -> ((UTF8String) text).getBytes();
        }
        ByteSink out = new ByteSink();
        Consumer<InternalRow> format = new TextFormatter(out, false).row(Schema.ofTypes(List.of(from)), (byte) 0);
        return value -> {
            out.clear();
            format.accept(Values.row(value));
            return out.toArray();
        };
    }

    private ValueFunction simple(DataType to) {
        if (to instanceof DecimalType decimal) {
            return checked(to, value -> Decimal.apply((BigDecimal) value, decimal.precision(), decimal.scale()));
        }
        if (to instanceof CharType || to instanceof VarcharType) {
            return checked(to, Values::fromJava);
        }
        if (to.equals(DataTypes.ByteType)) {
            return checked(to, value -> ((Integer) value).byteValue());
        }
        if (to.equals(DataTypes.ShortType)) {
            return checked(to, value -> ((Integer) value).shortValue());
        }
        if (to.equals(DataTypes.DateType)) {
            return checked(to, value -> (int) Math.floorDiv(wallClock((DateTime) value), TimeUnit.DAYS.toMillis(1)));
        }
        if (to.equals(DataTypes.TimestampNTZType)) {
            return value -> TimeUnit.MILLISECONDS.toMicros(wallClock(Tagged.dateTime((byte[]) value)));
        }
        return to.equals(DataTypes.TimestampType)
                ? value -> TimeUnit.MILLISECONDS.toMicros(Tagged.instant((byte[]) value))
                : Nested.SAME;
    }

    private ValueFunction checked(DataType column, ValueFunction fromJava) {
        return held -> {
            Object value = Values.toJava(held);
            if (fits(value, column)) {
                return fromJava.apply(value);
            }
            refuse(value, column);
            return null;
        };
    }

    private static BigDecimal rounded(BigDecimal value, DecimalType column) {
        return value.setScale(column.scale(), RoundingMode.HALF_UP);
    }

    private static long wallClock(DateTime time) {
        return time.getZone().convertUTCToLocal(time.getMillis());
    }

    private ValueFunction struct(Schema from, StructType to, DateTimeZone zone) {
        List<Nested.Part> parts = new ArrayList<>();
        for (StructField field : to.fields()) {
            Type type = from.typeAt(parts.size());
            parts.add(new Nested.Part(parts.size(), SparkTypes.of(type), converter(type, field.dataType(), zone)));
        }
        return Nested.struct(from.columns().size(), parts);
    }

    /** From a row without a schema, whose values are cast to their columns. */
    private ValueFunction open(Schema from, StructType to, DateTimeZone zone) {
        ValueFunction padded = row -> Values.row(
                Arrays.copyOf(((InternalRow) row).getArray(0).toObjectArray(SparkTypes.of(from.typeAt(0))), to.size()));
        return Nested.chain(padded, struct(Schema.ofTypes(Collections.nCopies(to.size(), from.typeAt(0))), to, zone));
    }

    private ValueFunction array(Schema from, DataType element, DateTimeZone zone) {
        if (!PigTypes.isBare(element, from)) {
            return Nested.array(SparkTypes.row(from), struct(from, (StructType) element, zone));
        }
        return Nested.array(SparkTypes.row(from), field(0, from.typeAt(0), element, zone));
    }

    private ValueFunction map(MapType from, DataType valueType, DateTimeZone zone) {
        DataType entry = SparkTypes.row(from.entries().schema());
        ValueFunction keys = Nested.array(entry, pair -> {
            if (((InternalRow) pair).isNullAt(0)) {
                throw new DataError("a map with a null key cannot be stored in this format", null);
            }
            return ((InternalRow) pair).getUTF8String(0);
        });
        ValueFunction values = Nested.array(entry, field(1, from.value(), valueType, zone));
        return map -> new ArrayBasedMapData((ArrayData) keys.apply(map), (ArrayData) values.apply(map));
    }

    private ValueFunction field(int position, Type from, DataType to, DateTimeZone zone) {
        DataType held = SparkTypes.of(from);
        ValueFunction convert = converter(from, to, zone);
        return row -> convert.applyOrNull(Values.get((InternalRow) row, position, held));
    }
}

package io.pigonspark.spark.format.natural;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;
import org.jspecify.annotations.Nullable;

/** The Pig type of each of Spark's natural types. {@link FromSpark} converts the values. */
public final class PigTypes {
    private static final Map<DataType, Type> SIMPLE = Map.ofEntries(
            Map.entry(DataTypes.BooleanType, ScalarType.BOOLEAN),
            Map.entry(DataTypes.ByteType, ScalarType.INT),
            Map.entry(DataTypes.ShortType, ScalarType.INT),
            Map.entry(DataTypes.IntegerType, ScalarType.INT),
            Map.entry(DataTypes.LongType, ScalarType.LONG),
            Map.entry(DataTypes.FloatType, ScalarType.FLOAT),
            Map.entry(DataTypes.DoubleType, ScalarType.DOUBLE),
            Map.entry(DataTypes.BinaryType, Untyped.TEXT),
            Map.entry(DataTypes.DateType, ScalarType.DATETIME),
            Map.entry(DataTypes.TimestampType, ScalarType.DATETIME),
            Map.entry(DataTypes.TimestampNTZType, ScalarType.DATETIME),
            Map.entry(DataTypes.NullType, Untyped.TEXT));

    private PigTypes() {}

    /** Refuses a column that holds a type which Pig lacks, such as an interval. */
    public static Schema of(StructType columns, @Nullable Span place) {
        for (StructField column : columns.fields()) {
            if (!isKnown(column.dataType())) {
                throw new ScriptError(
                        ErrorCode.SCHEMA,
                        place,
                        "Pig has no type for the column `" + column.name() + "`, which is "
                                + column.dataType().catalogString());
            }
        }
        return schema(columns);
    }

    /** An array of structs is a bag of those tuples. Any other array's elements each get a tuple. */
    static Type of(DataType type) {
        if (type instanceof StructType struct) {
            return new TupleType(schema(struct));
        }
        if (type instanceof ArrayType array) {
            Type element = of(array.elementType());
            return new BagType(element instanceof TupleType tuple ? tuple.schema() : Schema.ofTypes(List.of(element)));
        }
        return type instanceof org.apache.spark.sql.types.MapType map
                ? new MapType(of(map.valueType()))
                : simple(type).orElseThrow();
    }

    /** Whether an array's elements stand for the one field of a bag's tuples, and not for the tuples. */
    static boolean isBare(DataType element, Schema tuple) {
        Type first = tuple.typeAt(0).actual();
        if (element instanceof StructType struct
                && struct.size() == tuple.fields().size()) {
            // One field that is a tuple itself can be either, until the first level at which they differ.
            return struct.size() == 1
                    && first instanceof TupleType inner
                    && isBare(struct.fields()[0].dataType(), inner.schema());
        }
        return true;
    }

    private static Schema schema(StructType struct) {
        return Schema.of(Stream.of(struct.fields())
                .map(field -> new Field(field.name(), of(field.dataType())))
                .toList());
    }

    private static Optional<Type> simple(DataType type) {
        if (type instanceof StringType || type instanceof CharType || type instanceof VarcharType) {
            return Optional.of(ScalarType.CHARARRAY);
        }
        return type instanceof DecimalType ? Optional.of(ScalarType.BIGDECIMAL) : Optional.ofNullable(SIMPLE.get(type));
    }

    private static boolean isKnown(DataType type) {
        if (type instanceof StructType struct) {
            return Stream.of(struct.fields()).allMatch(field -> isKnown(field.dataType()));
        }
        if (type instanceof org.apache.spark.sql.types.MapType map) {
            return simple(map.keyType()).isPresent() && isKnown(map.valueType());
        }
        return type instanceof ArrayType array
                ? isKnown(array.elementType())
                : simple(type).isPresent();
    }
}

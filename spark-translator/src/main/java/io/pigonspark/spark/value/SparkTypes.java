package io.pigonspark.spark.value;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The Spark type that holds each Pig type. */
public final class SparkTypes {
    private SparkTypes() {}

    public static DataType of(Type declared) {
        Type type = declared.actual();
        return switch (type.kind()) {
            case BOOLEAN -> DataTypes.BooleanType;
            case INT -> DataTypes.IntegerType;
            case LONG -> DataTypes.LongType;
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case CHARARRAY -> DataTypes.StringType;
            // Spark's string holds any bytes unchecked, and groups faster than its binary.
            case BYTEARRAY -> type.equals(Untyped.DYNAMIC) ? DataTypes.BinaryType : DataTypes.StringType;
            case BIGINTEGER, BIGDECIMAL, DATETIME -> DataTypes.BinaryType;
            case MAP -> of(((MapType) type).entries());
            case BAG -> DataTypes.createArrayType(row(((BagType) type).schema()));
            case TUPLE -> {
                Schema schema = ((TupleType) type).schema();
                yield schema.isOpen() ? DataTypes.createArrayType(of(schema.typeAt(0))) : row(schema);
            }
        };
    }

    public static StructType row(Schema schema) {
        return struct(schema.columns().stream().map(SparkTypes::of).toList());
    }

    public static StructType struct(List<DataType> fields) {
        return DataTypes.createStructType(IntStream.range(0, fields.size())
                .mapToObj(i -> DataTypes.createStructField(fieldName(i), fields.get(i), true))
                .toList());
    }

    /** Struct fields go by position, for Pig's names need be neither present nor unique. */
    public static String fieldName(int index) {
        return "f" + index;
    }
}

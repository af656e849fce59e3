package io.pigonspark.spark.format.natural;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The natural Spark type of each Pig type. {@link ToSpark} converts the values.
 *
 * @param place where a schema that is unknown is reported; without one, such a tuple becomes an array
 * @param view the type that a field is taken to have
 * @param isBare whether a bag of these tuples becomes an array of their one field
 */
public record NaturalTypes(@Nullable Span place, UnaryOperator<Type> view, Predicate<Schema> isBare) {
    /** Hive's and Spark's widest decimal, with the scale that both give a number of unknown scale. */
    private static final DataType DECIMAL = DataTypes.createDecimalType(38, 18);

    /** The inverse of {@link PigTypes}. A bytearray whose values are known to be of one type takes that type. */
    public static NaturalTypes standard(@Nullable Span place) {
        return new NaturalTypes(
                place,
                type -> Loose.settled(type).actual(),
                tuple -> tuple.fields().size() == 1 && tuple.fields().get(0).name() == null);
    }

    /** A field without a name is named by its position, as {@code _0}. */
    public StructType of(Schema schema) {
        return struct(schema, "the relation");
    }

    private StructType struct(Schema schema, String owner) {
        if (schema.isOpen()) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "this format needs a schema, and " + owner + " has none",
                    "declare its fields with AS");
        }
        List<StructField> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            String name = Objects.toString(field.name(), "_" + fields.size());
            fields.add(DataTypes.createStructField(name, of(field.type(), "the field `" + name + "`"), true));
        }
        return DataTypes.createStructType(fields);
    }

    private DataType of(Type declared, String owner) {
        Type type = view.apply(declared);
        return switch (type.kind()) {
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, CHARARRAY -> SparkTypes.of(type);
            case BIGINTEGER -> DataTypes.createDecimalType(38, 0);
            case BIGDECIMAL -> DECIMAL;
            case DATETIME -> DataTypes.TimestampType;
            case BYTEARRAY -> DataTypes.BinaryType;
            case MAP -> DataTypes.createMapType(DataTypes.StringType, of(((MapType) type).value(), owner));
            case TUPLE -> tuple(((TupleType) type).schema(), owner);
            case BAG -> {
                Schema members = ((BagType) type).schema();
                DataType tuple = tuple(members, owner);
                yield DataTypes.createArrayType(
                        tuple instanceof StructType struct && isBare.test(members)
                                ? struct.fields()[0].dataType()
                                : tuple);
            }
        };
    }

    private DataType tuple(Schema schema, String owner) {
        return schema.isOpen() && place == null
                ? DataTypes.createArrayType(of(schema.typeAt(0), owner))
                : struct(schema, owner);
    }
}

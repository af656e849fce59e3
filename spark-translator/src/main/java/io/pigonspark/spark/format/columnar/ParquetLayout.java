package io.pigonspark.spark.format.columnar;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Works out how Spark is to read a Parquet file so that it gives what Pig sees. Pig goes by physical types: a date is
 * its int, a timestamp its long, and the repeated group of a list is the bag's tuple.
 *
 * @param decodesAllDecimals whether a decimal in a binary column of any length is a number, as it is to Pig when a
 *     requested schema says so
 */
record ParquetLayout(boolean decodesAllDecimals) {
    private record Both(DataType natural, Type type) {}

    Footer.Layout of(GroupType group) {
        List<StructField> natural = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (org.apache.parquet.schema.Type field : group.getFields()) {
            Both both = single(field);
            if (field.isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED)) {
                both = bag(field, both, null);
            }
            natural.add(DataTypes.createStructField(field.getName(), both.natural, true));
            fields.add(new Field(field.getName(), both.type));
        }
        return new Footer.Layout(DataTypes.createStructType(natural), Schema.of(fields));
    }

    private Both single(org.apache.parquet.schema.Type field) {
        if (field.isPrimitive()) {
            return primitive(field.asPrimitiveType());
        }
        GroupType group = field.asGroupType();
        LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
        if (meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
            return list(group);
        }
        if (meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
                || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation) {
            Footer.Layout entry = of(group.getType(0).asGroupType());
            StructField[] parts = entry.natural().fields();
            return new Both(
                    DataTypes.createMapType(parts[0].dataType(), parts[1].dataType()),
                    new MapType(entry.schema().typeAt(1)));
        }
        Footer.Layout members = of(group);
        return new Both(members.natural(), new TupleType(members.schema()));
    }

    private Both list(GroupType list) {
        org.apache.parquet.schema.Type repeated = list.getType(0);
        Both member = single(repeated);
        String name = repeated.getName();
        Both bag = bag(repeated, member, member.type instanceof TupleType ? name : "value");
        // By Parquet's rules, and so to Spark, a repeated group of one field only wraps the element.
        return member.natural instanceof StructType wrapper
                        && wrapper.size() == 1
                        && !name.equals("array")
                        && !name.equals(list.getName() + "_tuple")
                ? new Both(DataTypes.createArrayType(wrapper.fields()[0].dataType()), bag.type)
                : bag;
    }

    private static Both bag(org.apache.parquet.schema.Type repeated, Both member, @Nullable String tupleName) {
        Schema tuple = member.type instanceof TupleType fields
                ? fields.schema()
                : Schema.of(List.of(new Field(repeated.getName(), member.type)));
        return new Both(DataTypes.createArrayType(member.natural), new BagType(tuple, tupleName, true));
    }

    private Both primitive(PrimitiveType column) {
        LogicalTypeAnnotation meaning = column.getLogicalTypeAnnotation();
        // Spark reads an unsigned number only into a wider type.
        int unsignedBits = meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole && !whole.isSigned()
                ? whole.getBitWidth()
                : 0;
        return switch (column.getPrimitiveTypeName()) {
            case BOOLEAN -> plain(ScalarType.BOOLEAN);
            case INT32 ->
                unsignedBits == Integer.SIZE ? new Both(DataTypes.LongType, ScalarType.INT) : plain(ScalarType.INT);
            case INT64 ->
                unsignedBits == Long.SIZE
                        ? new Both(DataTypes.createDecimalType(20, 0), ScalarType.LONG)
                        : plain(ScalarType.LONG);
            case FLOAT -> plain(ScalarType.FLOAT);
            case DOUBLE -> plain(ScalarType.DOUBLE);
            case INT96 -> new Both(DataTypes.TimestampType, Untyped.TEXT);
            case FIXED_LEN_BYTE_ARRAY -> bytes(meaning, true);
            case BINARY -> bytes(meaning, decodesAllDecimals);
        };
    }

    private static Both bytes(@Nullable LogicalTypeAnnotation meaning, boolean decodesDecimal) {
        if (decodesDecimal && meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            return new Both(
                    DataTypes.createDecimalType(decimal.getPrecision(), decimal.getScale()), ScalarType.BIGDECIMAL);
        }
        return meaning instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
                ? plain(ScalarType.CHARARRAY)
                : new Both(DataTypes.BinaryType, Untyped.TEXT);
    }

    private static Both plain(ScalarType type) {
        return new Both(SparkTypes.of(type), type);
    }
}

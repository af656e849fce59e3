package io.pigonspark.spark.format.columnar;

import java.sql.Timestamp;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Copies values of Spark's natural types into the column vectors that the ORC writer takes. */
final class OrcVectors {
    /** Puts one value at a place in its vector. */
    interface Filler {
        void fill(SpecializedGetters holder, int index, int place);
    }

    private OrcVectors() {}

    static TypeDescription typeOf(DataType type) {
        if (type instanceof StructType struct) {
            TypeDescription fields = TypeDescription.createStruct();
            Stream.of(struct.fields()).forEach(field -> fields.addField(field.name(), typeOf(field.dataType())));
            return fields;
        }
        if (type instanceof MapType map) {
            return TypeDescription.createMap(typeOf(map.keyType()), typeOf(map.valueType()));
        }
        return type instanceof ArrayType array
                ? TypeDescription.createList(typeOf(array.elementType()))
                : TypeDescription.fromString(type.catalogString());
    }

    static Filler[] fillers(StructType struct, ColumnVector[] vectors) {
        Filler[] fillers = new Filler[vectors.length];
        Arrays.setAll(fillers, i -> filler(struct.fields()[i].dataType(), vectors[i]));
        return fillers;
    }

    private static Filler filler(DataType type, ColumnVector vector) {
        Filler present = vector instanceof StructColumnVector || vector instanceof MultiValuedColumnVector
                ? nested(type, vector)
                : simple(type, vector);
        return (holder, index, place) -> {
            if (holder.isNullAt(index)) {
                vector.noNulls = false;
                vector.isNull[place] = true;
            } else {
                present.fill(holder, index, place);
            }
        };
    }

    private static Filler simple(DataType type, ColumnVector vector) {
        if (vector instanceof LongColumnVector longs) {
            if (type.equals(DataTypes.BooleanType)) {
                return (holder, index, place) -> longs.vector[place] = holder.getBoolean(index) ? 1 : 0;
            }
            return type.equals(DataTypes.IntegerType)
                    ? (holder, index, place) -> longs.vector[place] = holder.getInt(index)
                    : (holder, index, place) -> longs.vector[place] = holder.getLong(index);
        }
        if (vector instanceof DoubleColumnVector doubles) {
            return type.equals(DataTypes.FloatType)
                    ? (holder, index, place) -> doubles.vector[place] = holder.getFloat(index)
                    : (holder, index, place) -> doubles.vector[place] = holder.getDouble(index);
        }
        if (vector instanceof TimestampColumnVector times) {
            times.setIsUTC(true);
            return (holder, index, place) -> times.set(place, new Timestamp(holder.getLong(index) / 1000));
        }
        if (type instanceof DecimalType decimal) {
            return (holder, index, place) -> ((DecimalColumnVector) vector)
                    .set(
                            place,
                            HiveDecimal.create(holder.getDecimal(index, decimal.precision(), decimal.scale())
                                    .toJavaBigDecimal()));
        }
        BytesColumnVector bytes = (BytesColumnVector) vector;
        return type.equals(DataTypes.BinaryType)
                ? (holder, index, place) -> bytes.setVal(place, holder.getBinary(index))
                : (holder, index, place) ->
                        bytes.setVal(place, holder.getUTF8String(index).getBytes());
    }

    private static Filler nested(DataType type, ColumnVector vector) {
        if (type instanceof StructType struct) {
            Filler[] fields = fillers(struct, ((StructColumnVector) vector).fields);
            return (holder, index, place) -> {
                InternalRow row = holder.getStruct(index, fields.length);
                for (int i = 0; i < fields.length; i++) {
                    fields[i].fill(row, i, place);
                }
            };
        }
        if (type instanceof MapType map) {
            MapColumnVector maps = (MapColumnVector) vector;
            Filler keys = filler(map.keyType(), maps.keys);
            Filler values = filler(map.valueType(), maps.values);
            return (holder, index, place) -> {
                MapData entries = holder.getMap(index);
                int start = reserve(maps, place, entries.numElements());
                append(entries.keyArray(), keys, maps.keys, start);
                append(entries.valueArray(), values, maps.values, start);
            };
        }
        ListColumnVector lists = (ListColumnVector) vector;
        Filler elements = filler(((ArrayType) type).elementType(), lists.child);
        return (holder, index, place) -> {
            ArrayData array = holder.getArray(index);
            append(array, elements, lists.child, reserve(lists, place, array.numElements()));
        };
    }

    /** Gives the place of the first element. */
    private static int reserve(MultiValuedColumnVector vector, int place, int length) {
        int start = vector.childCount;
        vector.offsets[place] = start;
        vector.lengths[place] = length;
        vector.childCount += length;
        return start;
    }

    private static void append(ArrayData elements, Filler filler, ColumnVector child, int start) {
        int end = start + elements.numElements();
        if (end > child.isNull.length) {
            child.ensureSize(2 * end, true);
        }
        for (int place = start; place < end; place++) {
            filler.fill(elements, place - start, place);
        }
    }
}

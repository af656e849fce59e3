package io.pigonspark.spark.kernel;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.KeyEncoder;
import io.pigonspark.spark.value.LoadedMap;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** What Pig's operators do to tuples, bags and maps. */
public final class Structures {
    private Structures() {}

    /** {@code map#key}. */
    public static final class Lookup extends Kernel {
        public @Nullable Object invoke(@Nullable ArrayData map, @Nullable UTF8String key) {
            if (map instanceof LoadedMap loaded) {
                return loaded.lookUp(key);
            }
            for (int i = 0; map != null && i < map.numElements(); i++) {
                InternalRow entry = map.getStruct(i, 2);
                if (Objects.equals(key, entry.isNullAt(0) ? null : entry.getUTF8String(0))) {
                    return Values.get(entry, 1, resultType());
                }
            }
            return null;
        }
    }

    /** Fills an open tuple with nulls up to a width. */
    public static final class Pad extends Kernel {
        public @Nullable ArrayData invoke(@Nullable ArrayData tuple, int width) {
            return tuple == null || tuple.numElements() >= width
                    ? tuple
                    : new GenericArrayData(Arrays.copyOf(
                            tuple.toObjectArray(((ArrayType) resultType()).elementType()), width, Object[].class));
        }
    }

    /** Makes a map of a bag of pairs. */
    public static Kernel makeMap(DataType valueType) {
        return new AnyValue("MakeMap", zone -> value -> {
            ArrayData pairs = (ArrayData) value;
            MapBuilder map = new MapBuilder();
            for (int i = 0; i < pairs.numElements(); i++) {
                InternalRow pair = pairs.getStruct(i, 2);
                map.put(pair.isNullAt(0) ? null : pair.getUTF8String(0), Values.get(pair, 1, valueType));
            }
            return map.build();
        });
    }

    public static Kernel convert(Type from, Type to) {
        return new AnyValue("Cast", zone -> new Conversions(zone).between(from, to));
    }

    /** The key form of any value. */
    public static Kernel key(Type type) {
        return new AnyValue("Key", zone -> {
            ValueFunction tag = new Conversions(zone).between(type, Untyped.DYNAMIC);
            return value -> KeyEncoder.encode((byte[]) tag.apply(value));
        });
    }

    /** Whether a dynamic value is a tuple with a null in it. */
    public static Kernel hasNullMember() {
        return new AnyValue(
                "HasNull",
                zone -> value -> Tagged.kind((byte[]) value) == Kind.TUPLE
                        && Tagged.parts((byte[]) value).contains(null));
    }

    /** The rows that FLATTEN makes of a dynamic value. */
    public static Kernel flattenDynamic() {
        return new AnyValue("Flatten", zone -> {
            ValueFunction entries = new Conversions(zone)
                    .between(((MapType) Tagged.typeOf(Kind.MAP)).entries(), Tagged.typeOf(Kind.BAG));
            return value -> {
                Kind kind = Tagged.kind((byte[]) value);
                Object inner = kind.isComplex() ? Tagged.unwrap((byte[]) value) : Values.array(List.of(value));
                return kind == Kind.BAG
                        ? inner
                        : kind == Kind.MAP ? entries.apply(inner) : Values.array(List.of(Values.row(inner)));
            };
        });
    }
}

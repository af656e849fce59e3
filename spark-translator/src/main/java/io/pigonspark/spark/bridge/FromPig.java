package io.pigonspark.spark.bridge;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Iterators;
import io.pigonspark.spark.value.LargeBag;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;

/** Makes Spark's internal values of what the user's code gives. All is copied, for the code may reuse its objects. */
final class FromPig {
    private static final int MOST_CONVERTED = 100_000;

    private FromPig() {}

    static ValueFunction values(Type declared) {
        Type type = declared.actual();
        if (type.equals(Untyped.DYNAMIC)) {
            return FromPig::tagged;
        }
        ValueFunction convert = type instanceof TupleType tuple
                ? tuples(tuple.schema())
                : type instanceof BagType bag
                        ? bags(bag.schema())
                        : type instanceof MapType map ? maps(values(map.value())) : FromPig::simple;
        Kind kind = type.kind();
        return value -> {
            if (kindOf(value) != kind) {
                throw new Misfit("it gave the " + kindOf(value) + " " + Failure.preview(value)
                        + " where its schema has a " + kind);
            }
            return convert.apply(value);
        };
    }

    /** The same for the result of a group, where a large bag is converted only as it is read. */
    static ValueFunction ofGroup(Type declared, CallSite site) {
        ValueFunction whole = values(declared);
        if (!(declared.actual() instanceof BagType type)) {
            return whole;
        }
        Function<Tuple, InternalRow> rows = rows(type.schema());
        return value -> !(value instanceof DataBag bag) || bag.size() <= MOST_CONVERTED
                ? whole.apply(value)
                : new LargeBag(
                        bag.size(),
                        () -> Iterators.mapped(bag.iterator(), member -> {
                            try {
                                return rows.apply(member);
                            } catch (Misfit e) {
                                throw new DataError("a function failed: " + e.getMessage(), null).at(site.number());
                            }
                        }));
    }

    static Kind kindOf(Object value) {
        if (value instanceof String) {
            return Kind.CHARARRAY;
        }
        if (value instanceof Number) {
            Kind number = value instanceof Integer
                    ? Kind.INT
                    : value instanceof Long
                            ? Kind.LONG
                            : value instanceof Double
                                    ? Kind.DOUBLE
                                    : value instanceof Float
                                            ? Kind.FLOAT
                                            : value instanceof BigDecimal
                                                    ? Kind.BIGDECIMAL
                                                    : value instanceof BigInteger ? Kind.BIGINTEGER : null;
            if (number != null) {
                return number;
            }
        }
        Kind other = value instanceof DataByteArray
                ? Kind.BYTEARRAY
                : value instanceof Tuple
                        ? Kind.TUPLE
                        : value instanceof DataBag
                                ? Kind.BAG
                                : value instanceof Map
                                        ? Kind.MAP
                                        : value instanceof Boolean
                                                ? Kind.BOOLEAN
                                                : value instanceof DateTime ? Kind.DATETIME : null;
        if (other == null) {
            throw new Misfit("it gave a " + value.getClass().getName() + ", which is none of Pig's types");
        }
        return other;
    }

    static UTF8String bytes(DataByteArray value) {
        return value.get() == null
                ? UTF8String.EMPTY_UTF8
                : UTF8String.fromBytes(value.get().clone());
    }

    private static Object simple(Object value) {
        return value instanceof DataByteArray raw ? bytes(raw) : Values.fromJava(value);
    }

    static byte @Nullable [] tagged(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        Kind kind = kindOf(value);
        if (!kind.isComplex()) {
            return Tagged.wrap(kind, simple(value));
        }
        List<byte[]> parts = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, inner) -> Collections.addAll(parts, tagged(Objects.toString(key, null)), tagged(inner)));
        } else if (value instanceof Tuple tuple) {
            members(tuple).forEach(member -> parts.add(tagged(member)));
        } else {
            ((DataBag) value).forEach(member -> parts.add(tagged(present(member))));
        }
        return Tagged.ofParts(kind, parts);
    }

    static List<Object> members(Tuple tuple) {
        return tuple.getAll();
    }

    /** A bag has no null members. */
    private static Tuple present(@Nullable Tuple member) {
        return member != null ? member : ToPig.tupleOf(Collections.singletonList(null));
    }

    /** An open tuple of dynamic values. */
    static ArrayData open(List<Object> members) {
        Object[] values = new Object[members.size()];
        Arrays.setAll(values, i -> tagged(members.get(i)));
        return new GenericArrayData(values);
    }

    private static ValueFunction tuples(Schema schema) {
        if (schema.isOpen()) {
            return tuple -> open(members((Tuple) tuple));
        }
        ValueFunction[] fields =
                schema.fields().stream().map(field -> values(field.type())).toArray(ValueFunction[]::new);
        int width = schema.columns().size();
        return tuple -> {
            List<Object> members = members((Tuple) tuple);
            Object[] columns = new Object[width];
            for (int i = 0; i < Math.min(fields.length, members.size()); i++) {
                columns[i] = fields[i].applyOrNull(members.get(i));
            }
            if (members.size() != fields.length && width > fields.length) {
                columns[fields.length] = open(members);
            }
            return new GenericInternalRow(columns);
        };
    }

    private static Function<Tuple, InternalRow> rows(Schema schema) {
        ValueFunction tuples = tuples(schema);
        return member -> {
            Object tuple = requireNonNull(tuples.apply(present(member)));
            return schema.isOpen() ? Values.row(tuple) : (InternalRow) tuple;
        };
    }

    private static ValueFunction bags(Schema schema) {
        Function<Tuple, InternalRow> convert = rows(schema);
        return bag -> {
            List<Object> rows = new ArrayList<>();
            ((DataBag) bag).forEach(member -> rows.add(convert.apply(member)));
            return Values.array(rows);
        };
    }

    private static ValueFunction maps(ValueFunction values) {
        return map -> {
            MapBuilder entries = new MapBuilder();
            ((Map<?, ?>) map)
                    .forEach((key, value) -> entries.put(
                            key == null ? null : UTF8String.fromString(key.toString()), values.applyOrNull(value)));
            return entries.build();
        };
    }
}

package io.pigonspark.spark.bridge;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.LargeBag;
import io.pigonspark.spark.value.RowValues;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Makes the Java objects that the user's code expects of Spark's internal values. */
final class ToPig {
    private static final TupleFactory TUPLES = TupleFactory.getInstance();

    private ToPig() {}

    /** Reads a value that is not null. */
    private interface Reader {
        Object read(SpecializedGetters holder, int index);
    }

    /** A bag in memory that never spills, and so need not weigh its tuples. Old functions cast bags to Pig's class. */
    static final class HeldBag extends DefaultDataBag {
        HeldBag(List<Tuple> tuples) {
            super(tuples);
        }

        @Override
        protected void markSpillableIfNecessary() {}
    }

    static Tuple tupleOf(List<Object> values) {
        return TUPLES.newTupleNoCopy(values);
    }

    /** The one argument of an Algebraic function's later stages. */
    static Tuple tupleOfBag(List<Tuple> members) {
        return TUPLES.newTuple(new HeldBag(members));
    }

    /** A stage may give the same tuple every time. */
    static Tuple copy(Object tuple) {
        return tupleOf(new ArrayList<>(((Tuple) tuple).getAll()));
    }

    static Function<InternalRow, Tuple> rows(Schema schema) {
        Reader[] readers = schema.valueTypes().stream().map(ToPig::reader).toArray(Reader[]::new);
        if (schema.isOpen() || !schema.runs().isEmpty()) {
            RowValues layout = new RowValues(schema);
            return row -> {
                List<Object> values = new ArrayList<>();
                layout.forEach(
                        row,
                        (holder, index, source, first) ->
                                values.add(holder.isNullAt(index) ? null : readers[source].read(holder, index)));
                return tupleOf(values);
            };
        }
        return row -> {
            List<Object> values = new ArrayList<>(readers.length);
            for (int i = 0; i < readers.length; i++) {
                values.add(row.isNullAt(i) ? null : readers[i].read(row, i));
            }
            return tupleOf(values);
        };
    }

    static ValueFunction values(Type type) {
        Reader reader = reader(type);
        return value -> reader.read(Values.row(value), 0);
    }

    private static Reader reader(Type declared) {
        Type type = declared.actual();
        return switch (type.kind()) {
            case BOOLEAN -> SpecializedGetters::getBoolean;
            case INT -> SpecializedGetters::getInt;
            case LONG -> SpecializedGetters::getLong;
            case FLOAT -> SpecializedGetters::getFloat;
            case DOUBLE -> SpecializedGetters::getDouble;
            case BIGINTEGER, BIGDECIMAL, DATETIME -> (holder, index) -> Values.toJava(holder.getBinary(index));
            case CHARARRAY -> (holder, index) -> holder.getUTF8String(index).toString();
            // The code may keep or change the bytes, which Spark reuses.
            case BYTEARRAY ->
                type.equals(Untyped.DYNAMIC)
                        ? dynamic()
                        : (holder, index) -> new DataByteArray(
                                holder.getUTF8String(index).copy().getBytes());
            case TUPLE -> tuple(((TupleType) type).schema());
            case BAG -> bag(((BagType) type).schema());
            case MAP -> map(reader(((MapType) type).value()));
        };
    }

    private static Reader dynamic() {
        Map<Kind, ValueFunction> byKind = new EnumMap<>(Kind.class);
        return (holder, index) -> {
            byte[] tagged = holder.getBinary(index);
            return requireNonNull(byKind.computeIfAbsent(Tagged.kind(tagged), kind -> values(Tagged.typeOf(kind)))
                    .apply(Tagged.unwrap(tagged)));
        };
    }

    private static Reader tuple(Schema schema) {
        Function<InternalRow, Tuple> rows = rows(schema);
        int width = schema.columns().size();
        return (holder, index) ->
                rows.apply(schema.isOpen() ? Values.row(holder.getArray(index)) : holder.getStruct(index, width));
    }

    private static Reader bag(Schema schema) {
        Function<InternalRow, Tuple> rows = rows(schema);
        int width = schema.columns().size();
        return (holder, index) -> {
            ArrayData bag = holder.getArray(index);
            if (bag instanceof LargeBag large) {
                SpillingBag spilling = new SpillingBag();
                large.onClose(spilling::clear);
                for (int i = 0; i < bag.numElements(); i++) {
                    spilling.add(rows.apply(bag.getStruct(i, width)));
                }
                return spilling;
            }
            List<Tuple> tuples = new ArrayList<>(bag.numElements());
            for (int i = 0; i < bag.numElements(); i++) {
                tuples.add(rows.apply(bag.getStruct(i, width)));
            }
            return new HeldBag(tuples);
        };
    }

    private static Reader map(Reader values) {
        return (holder, index) -> {
            ArrayData entries = holder.getArray(index);
            Map<String, Object> map = new HashMap<>();
            for (int i = 0; i < entries.numElements(); i++) {
                InternalRow entry = entries.getStruct(i, 2);
                map.put(
                        entry.isNullAt(0) ? null : entry.getUTF8String(0).toString(),
                        entry.isNullAt(1) ? null : values.read(entry, 1));
            }
            return map;
        };
    }
}

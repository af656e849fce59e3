package io.pigonspark.spark.format.avro;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.io.EncoderFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.joda.time.DateTimeZone;

/**
 * Builds encoders from Spark's values straight to Avro's bytes. Fields go by position. As in Pig, a value that does not
 * fit is an error only once it is met.
 *
 * @param widens whether a number may go into a wider type
 * @param cutsTuples whether a tuple may have more fields than its record, and lose them
 */
record Encoders(boolean widens, boolean cutsTuples) implements Serializable {
    private static final TupleType ANY_TUPLE = TupleType.open(Untyped.DYNAMIC);

    /** Writes one value. */
    interface Encoder {
        void write(SpecializedGetters holder, int index, org.apache.avro.io.Encoder out) throws IOException;
    }

    Encoder of(Type declared, Schema schema, String field) {
        List<Schema> branches = AvroSchemas.branches(schema);
        int nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
        boolean isUnion = schema.isUnion();
        Encoder present = declared.actual().equals(Untyped.DYNAMIC)
                ? dynamic(Loose.settled(declared), schema, field)
                : present(declared.actual(), schema, field);
        return (holder, index, out) -> {
            if (!holder.isNullAt(index)) {
                present.write(holder, index, out);
            } else if (nullBranch < 0) {
                throw new DataError(
                        "AvroStorage cannot write null to `" + field + "`, which is " + AvroSchemas.describe(schema),
                        "make its Avro type a union with \"null\", or FILTER out such rows");
            } else if (isUnion) {
                out.writeIndex(nullBranch);
            }
        };
    }

    private Encoder dynamic(Type declared, Schema schema, String field) {
        Map<Kind, Encoder> byKind = new EnumMap<>(Kind.class);
        return (holder, index, out) -> {
            byte[] tagged = holder.getBinary(index);
            byKind.computeIfAbsent(
                            Tagged.kind(tagged),
                            kind -> asItIsOrAsDeclared(Tagged.typeOf(kind), declared, schema, field))
                    .write(Values.row(Tagged.unwrap(tagged)), 0, out);
        };
    }

    /** Pig fails on a number that an AS has left uncast. */
    private Encoder asItIsOrAsDeclared(Type own, Type declared, Schema schema, String field) {
        if (!own.kind().isNumber()
                || !declared.kind().isNumber()
                || AvroSchemas.branches(schema).stream()
                        .anyMatch(branch ->
                                fitting(own, branch, schema.isUnion(), field).isPresent())) {
            return present(own, schema, field);
        }
        ValueFunction cast = new Conversions(DateTimeZone.UTC).between(own, declared);
        Encoder encoder = present(declared, schema, field);
        return (holder, index, out) ->
                encoder.write(Values.row(cast.apply(holder.get(index, SparkTypes.of(own)))), 0, out);
    }

    private Encoder present(Type type, Schema schema, String field) {
        List<Schema> branches = AvroSchemas.branches(schema);
        if (type instanceof TupleType tuple
                && branches.stream().noneMatch(branch -> branch.getType() == Schema.Type.RECORD)) {
            return tuple(tuple, List.of(new Slot(field, schema)), false, field);
        }
        List<Encoder> candidates = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            int branch = i;
            fitting(type, branches.get(i), schema.isUnion(), field)
                    .map(encoder -> schema.isUnion() ? inBranch(branch, encoder) : encoder)
                    .ifPresent(candidates::add);
        }
        return candidates.isEmpty() ? misfit(type, schema, field) : firstThatTakes(candidates);
    }

    private static Encoder inBranch(int branch, Encoder encoder) {
        return (holder, index, out) -> {
            out.writeIndex(branch);
            encoder.write(holder, index, out);
        };
    }

    /** Between two records, or an enum and a string, the value itself decides. */
    private static Encoder firstThatTakes(List<Encoder> candidates) {
        Encoder first = candidates.get(0);
        if (candidates.size() == 1) {
            return first;
        }
        Encoder others = firstThatTakes(candidates.subList(1, candidates.size()));
        org.apache.avro.io.Encoder trial =
                EncoderFactory.get().directBinaryEncoder(OutputStream.nullOutputStream(), null);
        return (holder, index, out) -> {
            try {
                first.write(holder, index, trial);
            } catch (DataError e) {
                others.write(holder, index, out);
                return;
            }
            first.write(holder, index, out);
        };
    }

    private Optional<Encoder> fitting(Type type, Schema schema, boolean inUnion, String field) {
        if (!type.kind().isComplex()) {
            return SimpleEncoders.of(type.kind(), schema, widens, inUnion, field);
        }
        if (type.kind() != AvroSchemas.kindOf(schema)) {
            return Optional.empty();
        }
        if (type instanceof TupleType tuple) {
            List<Slot> slots = schema.getFields().stream()
                    .map(member -> new Slot(member.name(), member.schema()))
                    .toList();
            return Optional.of(tuple(tuple, slots, cutsTuples, field));
        }
        return Optional.of(
                type instanceof BagType bag
                        ? array(bag, schema.getElementType(), field)
                        : map(of(((MapType) type).value(), schema.getValueType(), field), field));
    }

    /** Where one field of a tuple goes. */
    private record Slot(String name, Schema schema) {}

    private Encoder tuple(TupleType type, List<Slot> slots, boolean cuts, String field) {
        int columns = type.schema().columns().size();
        if (!type.schema().runs().isEmpty()) {
            ValueFunction opened = new Conversions(DateTimeZone.UTC).between(type, ANY_TUPLE);
            Encoder open = tuple(ANY_TUPLE, slots, cuts, field);
            return (holder, index, out) ->
                    open.write(Values.row(opened.apply(holder.getStruct(index, columns))), 0, out);
        }
        boolean isOpen = type.schema().isOpen();
        Encoder[] fields = IntStream.range(0, isOpen ? slots.size() : Math.min(columns, slots.size()))
                .mapToObj(i -> of(type.schema().typeAt(i), slots.get(i).schema, slots.get(i).name))
                .toArray(Encoder[]::new);
        int wanted = slots.size();
        return (holder, index, out) -> {
            SpecializedGetters tuple;
            if (isOpen) {
                tuple = holder.getArray(index);
            } else {
                tuple = holder.getStruct(index, columns);
            }
            int width = isOpen ? ((ArrayData) tuple).numElements() : columns;
            if (width < wanted || (width > wanted && !cuts)) {
                throw new DataError(
                        "AvroStorage cannot write " + quoted(type, holder, index) + " to `" + field + "`, which takes "
                                + wanted + (wanted == 1 ? " field" : " fields"),
                        "fields go into an Avro record by position");
            }
            for (int i = 0; i < fields.length; i++) {
                fields[i].write(tuple, i, out);
            }
        };
    }

    private Encoder array(BagType bag, Schema element, String field) {
        Encoder tuple = of(new TupleType(bag.schema()), element, field);
        boolean isOpen = bag.schema().isOpen();
        return (holder, index, out) -> {
            ArrayData rows = holder.getArray(index);
            out.writeArrayStart();
            out.setItemCount(rows.numElements());
            for (int i = 0; i < rows.numElements(); i++) {
                out.startItem();
                if (isOpen) {
                    tuple.write(rows.getStruct(i, 1), 0, out);
                } else {
                    tuple.write(rows, i, out);
                }
            }
            out.writeArrayEnd();
        };
    }

    private static Encoder map(Encoder value, String field) {
        return (holder, index, out) -> {
            ArrayData entries = holder.getArray(index);
            out.writeMapStart();
            out.setItemCount(entries.numElements());
            for (int i = 0; i < entries.numElements(); i++) {
                InternalRow entry = entries.getStruct(i, 2);
                if (entry.isNullAt(0)) {
                    throw new DataError("AvroStorage cannot write a null key to the map `" + field + "`", null);
                }
                out.startItem();
                out.writeBytes(entry.getUTF8String(0).getBytes());
                value.write(entry, 1, out);
            }
            out.writeMapEnd();
        };
    }

    private static Encoder misfit(Type type, Schema schema, String field) {
        return (holder, index, out) -> {
            throw new DataError(
                    "AvroStorage cannot write the " + type.kind() + " " + quoted(type, holder, index) + " to `" + field
                            + "`, which is " + AvroSchemas.describe(schema),
                    "cast the field before the STORE");
        };
    }

    private static String quoted(Type type, SpecializedGetters holder, int index) {
        Object tagged = new Conversions(DateTimeZone.UTC)
                .between(type, Untyped.DYNAMIC)
                .apply(holder.get(index, SparkTypes.of(type)));
        return DataError.quote(TextFormatter.toText((byte[]) requireNonNull(tagged)));
    }
}

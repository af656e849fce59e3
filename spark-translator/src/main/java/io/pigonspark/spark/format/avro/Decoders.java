package io.pigonspark.spark.format.avro;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Builds decoders from Avro's bytes straight to Spark's values. The schema of a file is matched with the one that the
 * script expects once, where Avro's resolving decoder would walk a grammar for each value.
 */
final class Decoders {
    /** The type of a field that nothing reads. It is skipped, and a file need not have it. */
    static final Type UNREAD = Untyped.NULL;

    private static final TupleType ANY_TUPLE = TupleType.open(Untyped.DYNAMIC);

    private final boolean merged;
    private final Map<List<Schema>, Decoder> dynamicRecords = new HashMap<>();

    /** Reads one value. */
    interface Decoder {
        @Nullable
        Object read(BinaryDecoder in) throws IOException;

        default Decoder then(ValueFunction function) {
            return in -> function.applyOrNull(read(in));
        }
    }

    /** In a schema that was {@code merged} from those of several files, a string can stand for any simple type. */
    Decoders(boolean merged) {
        this.merged = merged;
    }

    /** As in Avro, a value that the expected schema has no place for is an error only once it is met. */
    Decoder of(Schema written, Schema expected, Type declared, String field) {
        Type type = declared.actual();
        if (type.equals(UNREAD)) {
            return in -> {
                GenericDatumReader.skip(written, in);
                return null;
            };
        }
        if (written.isUnion()) {
            Decoder[] branches = written.getTypes().stream()
                    .map(branch -> of(branch, expected, type, field))
                    .toArray(Decoder[]::new);
            return in -> SimpleDecoders.choose(branches, in).read(in);
        }
        return branchFor(written, expected)
                .map(branch -> type.equals(Untyped.DYNAMIC)
                        ? dynamic(written, branch, field)
                        : typed(written, branch, type, field))
                .orElseGet(() -> failing("`" + field + "` is " + AvroSchemas.describe(written) + " there, but "
                        + AvroSchemas.describe(expected) + " in the schema of the LOAD"));
    }

    private Optional<Schema> branchFor(Schema written, Schema expected) {
        List<Schema> branches = AvroSchemas.branches(expected);
        List<Schema> alike = branches.stream()
                .filter(branch -> branch.getType() == written.getType())
                .filter(branch ->
                        written.getType() != Schema.Type.FIXED || branch.getFixedSize() == written.getFixedSize())
                .toList();
        return Stream.of(
                        alike.stream().filter(branch -> branch.getFullName().equals(written.getFullName())),
                        alike.stream(),
                        branches.stream().filter(branch -> SimpleDecoders.promotes(written, branch, merged)))
                .flatMap(candidates -> candidates)
                .findFirst();
    }

    private Decoder dynamic(Schema written, Schema expected, String field) {
        Kind kind = AvroSchemas.kindOf(expected);
        if (kind != Kind.TUPLE) {
            return typed(written, expected, Tagged.typeOf(kind), field).then(value -> Tagged.wrap(kind, value));
        }
        // A record can hold itself, so its decoder is known before it is built.
        List<Schema> pair = List.of(written, expected);
        if (!dynamicRecords.containsKey(pair)) {
            Decoder[] built = new Decoder[1];
            dynamicRecords.put(pair, in -> built[0].read(in));
            built[0] = tuple(written, expected, ANY_TUPLE).then(value -> Tagged.wrap(kind, value));
        }
        return requireNonNull(dynamicRecords.get(pair));
    }

    private Decoder typed(Schema written, Schema expected, Type type, String field) {
        if (expected.getType() == Schema.Type.NULL) {
            return in -> null;
        }
        if (type instanceof TupleType tuple) {
            // The members of an open tuple are dynamic, and may be of this very record.
            return tuple.schema().isOpen()
                    ? dynamic(written, expected, field).then(tagged -> Tagged.unwrap((byte[]) tagged))
                    : tuple(written, expected, tuple);
        }
        if (type instanceof BagType bag) {
            return bag(member(written.getElementType(), expected.getElementType(), bag, field));
        }
        return type instanceof MapType map
                ? map(of(written.getValueType(), expected.getValueType(), map.value(), field))
                : SimpleDecoders.of(written, expected, field);
    }

    private Decoder tuple(Schema written, Schema expected, TupleType type) {
        List<Decoder> steps = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        for (Schema.Field field : written.getFields()) {
            Schema.Field target = counterpart(field, expected);
            Type wanted = target == null ? UNREAD : type.schema().typeAt(target.pos());
            steps.add(of(field.schema(), target == null ? field.schema() : target.schema(), wanted, field.name()));
            positions.add(target == null ? -1 : target.pos());
        }
        for (Schema.Field field : expected.getFields()) {
            Type wanted = type.schema().typeAt(field.pos());
            if (!positions.contains(field.pos()) && !wanted.equals(UNREAD)) {
                steps.add(byDefault(field, wanted));
                positions.add(field.pos());
            }
        }
        Decoder[] decoders = steps.toArray(Decoder[]::new);
        int[] places = positions.stream().mapToInt(Integer::intValue).toArray();
        int width = expected.getFields().size();
        boolean open = type.schema().isOpen();
        return in -> {
            Object[] values = new Object[width];
            for (int i = 0; i < decoders.length; i++) {
                Object value = decoders[i].read(in);
                if (value != null) {
                    values[places[i]] = value;
                }
            }
            if (open) {
                return new GenericArrayData(values);
            }
            return new GenericInternalRow(values);
        };
    }

    private static Schema.@Nullable Field counterpart(Schema.Field written, Schema expected) {
        Schema.Field named = expected.getField(written.name());
        return named != null
                ? named
                : expected.getFields().stream()
                        .filter(field -> field.aliases().contains(written.name()))
                        .findFirst()
                        .orElse(null);
    }

    private Decoder byDefault(Schema.Field field, Type type) {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(field.schema())
                    .write(
                            GenericData.get().getDefaultValue(field),
                            EncoderFactory.get().directBinaryEncoder(encoded, null));
        } catch (AvroRuntimeException | IOException e) {
            return failing("it has no field `" + field.name() + "`, and the schema of the LOAD has no valid default");
        }
        byte[] bytes = encoded.toByteArray();
        Decoder decoder = of(field.schema(), field.schema(), type, field.name());
        return in -> decoder.read(DecoderFactory.get().binaryDecoder(bytes, null));
    }

    /** A record is a tuple of the bag, and any other element is put into one. */
    private Decoder member(Schema written, Schema expected, BagType bag, String field) {
        TupleType tuple = new TupleType(bag.schema());
        if (bag.schema().isOpen()) {
            Decoder element = of(written, expected, Untyped.DYNAMIC, field);
            return in -> Values.row(asTuple((byte[]) element.read(in)));
        }
        if (!bag.schema().runs().isEmpty()) {
            Decoder element = of(written, expected, Untyped.DYNAMIC, field);
            ValueFunction view = new Conversions(DateTimeZone.UTC).between(ANY_TUPLE, tuple);
            return in -> view.apply(asTuple((byte[]) element.read(in)));
        }
        if (AvroSchemas.withoutNull(expected).getType() != Schema.Type.RECORD) {
            Decoder element = of(written, expected, bag.schema().typeAt(0), field);
            return in -> Values.row(element.read(in));
        }
        Decoder element = of(written, expected, tuple, field);
        Object nulls = new GenericInternalRow(bag.schema().fields().size());
        return in -> {
            Object row = element.read(in);
            return row != null ? row : nulls;
        };
    }

    private static Object asTuple(byte @Nullable [] tagged) {
        return tagged != null && Tagged.kind(tagged) == Kind.TUPLE
                ? Tagged.unwrap(tagged)
                : new GenericArrayData(new Object[] {tagged});
    }

    private static Decoder bag(Decoder member) {
        return in -> {
            List<Object> rows = new ArrayList<>();
            for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
                for (long i = 0; i < block; i++) {
                    rows.add(member.read(in));
                }
            }
            return Values.array(rows);
        };
    }

    private static Decoder map(Decoder value) {
        return in -> {
            MapBuilder entries = new MapBuilder();
            for (long block = in.readMapStart(); block > 0; block = in.mapNext()) {
                for (long i = 0; i < block; i++) {
                    entries.put(SimpleDecoders.text(in), value.read(in));
                }
            }
            return entries.build();
        };
    }

    private static Decoder failing(String reason) {
        return in -> {
            throw new IOException(reason);
        };
    }
}

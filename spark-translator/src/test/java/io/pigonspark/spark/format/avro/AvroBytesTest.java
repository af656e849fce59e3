package io.pigonspark.spark.format.avro;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;

/** Holds our decoders and encoders against Avro's own. */
class AvroBytesTest {
    private static final Schema SCHEMA = new Schema.Parser().parse("""
            {"type": "record", "name": "r", "fields": [
              {"name": "ok", "type": "boolean"},
              {"name": "number", "type": ["null", "int", "long", "float", "double"]},
              {"name": "text", "type": ["string", "null"]},
              {"name": "raw", "type": "bytes"},
              {"name": "code", "type": {"type": "fixed", "name": "code", "size": 3}},
              {"name": "colour", "type": {"type": "enum", "name": "colour", "symbols": ["RED", "BLUE"]}},
              {"name": "points", "type": {"type": "array", "items": {"type": "record", "name": "point", "fields": [
                {"name": "x", "type": "double"}, {"name": "y", "type": ["null", "long"]}]}}},
              {"name": "lists", "type": {"type": "map", "values": {"type": "array", "items": ["null", "int"]}}},
              {"name": "last", "type": ["null", "point"]}]}
            """);

    @Test
    void valuesSurviveAsDeclaredTypes() throws IOException {
        // The function's name is only for errors, of which there are none.
        TupleType row = BuiltInTypes.tuple(new BuiltInTypes(null, false).fields(SCHEMA));
        for (Object record : new RandomData(SCHEMA, 300, 1)) {
            assertEquals(record, copied(record, row));
        }
    }

    @Test
    void valuesSurviveAsDynamicOnes() throws IOException {
        for (Object record : new RandomData(SCHEMA, 300, 2)) {
            assertEquals(record, copied(record, Untyped.DYNAMIC));
        }
    }

    @Test
    void aDamagedLengthIsRefusedBeforeAnythingIsAllocated() {
        Schema string = Schema.create(Schema.Type.STRING);
        byte[] nearlyTwoGigabytes = {-2, -1, -1, -1, 15, 'a'};
        IOException failure = assertThrows(
                IOException.class,
                () -> new Decoders(false)
                        .of(string, string, ScalarType.CHARARRAY, "s")
                        .read(DecoderFactory.get().binaryDecoder(nearlyTwoGigabytes, null)));
        assertTrue(failure.getMessage().endsWith("a length of " + Integer.MAX_VALUE), failure.getMessage());
    }

    /** Avro writes the record, we read and write it, and Avro reads it. */
    private static Object copied(Object record, Type type) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        new GenericDatumWriter<>(SCHEMA).write(record, out);
        Object value = new Decoders(false).of(SCHEMA, SCHEMA, type, "r").read(drained(bytes));
        new Encoders(false, false).of(type, SCHEMA, "r").write(Values.row(value), 0, out);
        return new GenericDatumReader<>(SCHEMA).read(null, drained(bytes));
    }

    private static BinaryDecoder drained(ByteArrayOutputStream bytes) {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null);
        bytes.reset();
        return in;
    }
}

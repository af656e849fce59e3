package io.pigonspark.spark.format.avro;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.format.avro.Decoders.Decoder;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Texts;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.spark.unsafe.types.UTF8String;

/** The decoders of Avro's simple types, with the promotions between them. */
final class SimpleDecoders {
    private SimpleDecoders() {}

    /** Whether a value of one type can be read as another. */
    static boolean promotes(Schema written, Schema expected, boolean anyToString) {
        Kind from = AvroSchemas.kindOf(written);
        Kind to = AvroSchemas.kindOf(expected);
        if (expected.getType() == Schema.Type.STRING) {
            return written.getType() == Schema.Type.BYTES || (anyToString && (from.isNumber() || from == to));
        }
        return expected.getType() == Schema.Type.BYTES
                ? written.getType() == Schema.Type.STRING
                : from.isNumber() && to.isNumber() && from.compareTo(to) < 0;
    }

    static Decoder of(Schema written, Schema expected, String field) {
        Decoder own = asWritten(written, expected, field);
        Kind to = AvroSchemas.kindOf(expected);
        if (!AvroSchemas.kindOf(written).isNumber() || written.getType() == expected.getType()) {
            return own;
        }
        return switch (to) {
            case LONG -> own.then(number -> ((Number) number).longValue());
            case FLOAT -> own.then(number -> ((Number) number).floatValue());
            case DOUBLE -> own.then(number -> ((Number) number).doubleValue());
            default -> own.then(number -> UTF8String.fromString(number.toString()));
        };
    }

    private static Decoder asWritten(Schema written, Schema expected, String field) {
        return switch (written.getType()) {
            case BOOLEAN -> BinaryDecoder::readBoolean;
            case INT -> BinaryDecoder::readInt;
            case LONG -> BinaryDecoder::readLong;
            case FLOAT -> BinaryDecoder::readFloat;
            case DOUBLE -> BinaryDecoder::readDouble;
            case STRING, BYTES ->
                expected.getType() == Schema.Type.STRING ? SimpleDecoders::text : in -> bytes(in, in.readLong());
            case FIXED -> in -> bytes(in, written.getFixedSize());
            case ENUM -> symbols(written.getEnumSymbols(), expected, field);
            case NULL, UNION, RECORD, ARRAY, MAP -> throw new IllegalArgumentException("not simple: " + written);
        };
    }

    private static Decoder symbols(List<String> symbols, Schema expected, String field) {
        Decoder[] decoders = new Decoder[symbols.size()];
        for (int i = 0; i < decoders.length; i++) {
            UTF8String symbol = UTF8String.fromString(symbols.get(i));
            decoders[i] = expected.getType() == Schema.Type.STRING || expected.hasEnumSymbol(symbols.get(i))
                    ? in -> symbol
                    : in -> {
                        throw new IOException("`" + field + "` is " + DataError.quote(symbol)
                                + ", which the schema of the LOAD does not list");
                    };
        }
        return in -> choose(decoders, in).read(in);
    }

    /** Reads the number of a union's branch or an enum's symbol. */
    static Decoder choose(Decoder[] choices, BinaryDecoder in) throws IOException {
        int index = in.readInt();
        if (index < 0 || index >= choices.length) {
            throw new IOException("a record is damaged: it takes choice " + index + " of " + choices.length);
        }
        return choices[index];
    }

    static UTF8String text(BinaryDecoder in) throws IOException {
        return Texts.decode(bytes(in, in.readLong()));
    }

    private static UTF8String bytes(BinaryDecoder in, long length) throws IOException {
        // A whole block is in memory, so a damaged length is known before anything is allocated for it.
        if (length < 0 || length > in.inputStream().available()) {
            throw new IOException("a record is damaged: a value claims a length of " + length);
        }
        byte[] bytes = new byte[(int) length];
        in.readFixed(bytes);
        return UTF8String.fromBytes(bytes);
    }
}

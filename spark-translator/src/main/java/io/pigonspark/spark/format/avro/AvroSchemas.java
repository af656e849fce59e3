package io.pigonspark.spark.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.session.Causes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads Avro's schemas, and answers the questions that both AvroStorages ask of them. */
final class AvroSchemas {
    private AvroSchemas() {}

    /**
     * Pig's Avro takes defaults and namespaces that newer ones refuse. The only parser that skips those checks, in the
     * Avro of both Spark 3.5 and 4, is the one for a file's header, so the text is handed over as a header.
     */
    static Schema parse(String json) throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        Encoder out = EncoderFactory.get().directBinaryEncoder(header, null);
        out.writeFixed(DataFileConstants.MAGIC);
        out.setItemCount(1);
        out.writeString(DataFileConstants.SCHEMA);
        out.writeString(json);
        out.writeMapEnd();
        out.writeFixed(new byte[DataFileConstants.SYNC_SIZE]);
        return ofHeader(new ByteArrayInputStream(header.toByteArray()));
    }

    static Schema ofArgument(String json, FunctionSpec spec) {
        try {
            return parse(json);
        } catch (IOException e) {
            throw Arguments.error(spec, "cannot read its Avro schema: " + Causes.describe(e), null);
        }
    }

    /** The schema in a file of JSON, such as {@code user.avsc}. */
    static Schema ofSchemaFile(Path file, Configuration hadoop, FunctionSpec spec) {
        try (InputStream in = file.getFileSystem(hadoop).open(file)) {
            return parse(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw unreadable(file, e, spec);
        }
    }

    static Schema ofDataFile(Path file, Configuration hadoop, FunctionSpec spec) {
        try (InputStream in = file.getFileSystem(hadoop).open(file)) {
            return ofHeader(in);
        } catch (IOException e) {
            throw unreadable(file, AvroReader.explained(e), spec);
        }
    }

    private static Schema ofHeader(InputStream in) throws IOException {
        try (DataFileStream<Object> stream = new DataFileStream<>(in, new GenericDatumReader<>())) {
            return stream.getSchema();
        } catch (RuntimeException e) { // Avro has several, and a null pointer for a type that it does not know.
            throw new IOException(e.getMessage(), e.getCause());
        }
    }

    private static ScriptError unreadable(Path file, IOException cause, FunctionSpec spec) {
        return new ScriptError(
                ErrorCode.INPUT,
                spec.span(),
                "cannot read an Avro schema from " + file + ": " + Causes.describe(cause));
    }

    /** The types that a value can have. */
    static List<Schema> branches(Schema schema) {
        return schema.isUnion() ? schema.getTypes() : List.of(schema);
    }

    /** The one type of a union that adds only null to it. Any other schema stays as it is. */
    static Schema withoutNull(Schema schema) {
        List<Schema> branches = branches(schema);
        List<Schema> present = branches.stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
        return present.size() == 1 ? present.get(0) : branches.size() == 1 ? branches.get(0) : schema;
    }

    static Schema nullable(Schema schema) {
        return Schema.createUnion(Schema.create(Schema.Type.NULL), schema);
    }

    static Kind kindOf(Schema schema) {
        return switch (schema.getType()) {
            case BOOLEAN -> Kind.BOOLEAN;
            case INT -> Kind.INT;
            case LONG -> Kind.LONG;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            case STRING, ENUM -> Kind.CHARARRAY;
            case BYTES, FIXED, NULL, UNION -> Kind.BYTEARRAY;
            case RECORD -> Kind.TUPLE;
            case ARRAY -> Kind.BAG;
            case MAP -> Kind.MAP;
        };
    }

    /** A type as a message names it. */
    static String describe(Schema schema) {
        return schema.isUnion()
                ? schema.getTypes().stream().map(Schema::getName).toList().toString()
                : schema.getName();
    }
}

package io.pigonspark.spark.format.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.SchemaFile;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.records.Compression;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.DecimalText;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.ValueFunction;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.joda.time.DateTimeZone;

/** STORE with JsonStorage: an object on each line, and the schema beside them. */
public final class JsonStore implements Storer {
    private final OutputFolder folder;
    private final Span span;

    public JsonStore(Settings settings, Location location) {
        this.folder = new OutputFolder(settings, location, false);
        this.span = location.span();
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        folder.check();
        if (!isDeclared(new TupleType(schema))) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    span,
                    "JsonStorage needs a name for every field, inside tuples and bags too",
                    "name them with AS");
        }
    }

    private static boolean isDeclared(Type type) {
        Schema inner =
                type instanceof TupleType tuple ? tuple.schema() : type instanceof BagType bag ? bag.schema() : null;
        return inner == null
                || (!inner.isOpen()
                        && inner.fields().stream().allMatch(field -> field.name() != null && isDeclared(field.type())));
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        return folder.write(session, rows, parts, new Writer(schema), SchemaFile.contents(schema, (byte) '\t'));
    }

    private record Writer(Schema schema) implements OutputFolder.PartWriter {
        @Override
        public long write(Iterator<InternalRow> rows, Path file, Configuration hadoop) throws IOException {
            ValueFunction tag = new Conversions(DateTimeZone.UTC).between(new TupleType(schema), Untyped.DYNAMIC);
            long count = 0;
            try (OutputStream out = Compression.NONE.creator(hadoop).create(file);
                    JsonGenerator json =
                            new JsonFactory().setRootValueSeparator(null).createGenerator(out)) {
                for (; rows.hasNext(); count++) {
                    object(json, schema, (byte[]) requireNonNull(tag.apply(rows.next())));
                    json.writeRaw('\n');
                }
            }
            return count;
        }

        private static void object(JsonGenerator json, Schema fields, byte[] tuple) throws IOException {
            List<byte[]> values = Tagged.parts(tuple);
            json.writeStartObject();
            for (int i = 0; i < fields.fields().size(); i++) {
                json.writeFieldName(fields.fields().get(i).name());
                if (i >= values.size() || values.get(i) == null) {
                    json.writeNull();
                } else {
                    value(json, fields.typeAt(i), values.get(i));
                }
            }
            json.writeEndObject();
        }

        private static void value(JsonGenerator json, Type declared, byte[] value) throws IOException {
            switch (declared instanceof Untyped ? Kind.BYTEARRAY : Tagged.kind(value)) {
                case BOOLEAN -> json.writeBoolean((Boolean) Tagged.unwrap(value));
                case FLOAT, DOUBLE -> {
                    Number number = (Number) Tagged.unwrap(value);
                    if (Double.isFinite(number.doubleValue())) {
                        json.writeNumber(DecimalText.ofAny(number));
                    } else {
                        json.writeNumber(number.doubleValue());
                    }
                }
                case INT, LONG -> json.writeNumber(((Number) Tagged.unwrap(value)).longValue());
                case BIGINTEGER, BIGDECIMAL -> json.writeNumber(TextFormatter.toText(value));
                case CHARARRAY -> json.writeString(Tagged.unwrap(value).toString());
                case DATETIME, BYTEARRAY -> json.writeString(TextFormatter.toText(value));
                case TUPLE -> object(json, ((TupleType) declared).schema(), value);
                case BAG -> {
                    json.writeStartArray();
                    for (byte[] tuple : Tagged.parts(value)) {
                        object(json, ((BagType) declared).schema(), tuple);
                    }
                    json.writeEndArray();
                }
                case MAP -> map(json, (ArrayData) Tagged.unwrap(value));
            }
        }

        private static void map(JsonGenerator json, ArrayData map) throws IOException {
            json.writeStartObject();
            for (InternalRow entry : MapBuilder.inHashOrder(map)) {
                json.writeStringField(
                        String.valueOf(entry.getUTF8String(0)),
                        entry.isNullAt(1) ? null : TextFormatter.toText(entry.getBinary(1)));
            }
            json.writeEndObject();
        }
    }
}

package io.pigonspark.spark.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.ScalarCasts;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Reads one line of JSON as a row. A key that is a field's name fills that field, and any other goes by its position, as
 * all do in Pig. As in Pig, the first value that does not fit ends the record, and the fields read so far stand.
 */
public final class JsonParse extends Kernel {
    private static final JsonFactory JSON = new JsonFactory();

    private final Schema schema;
    private final Finding.Topic badRecords;

    JsonParse(Schema schema, Finding.Topic badRecords) {
        this.schema = schema;
        this.badRecords = badRecords;
    }

    public InternalRow invoke(UTF8String line) {
        Object[] row = new Object[schema.fields().size()];
        try (JsonParser json = JSON.createParser(line.toString())) {
            json.nextToken();
            fill(json, schema, row);
        } catch (IOException | IllegalArgumentException e) {
            site().findings().note(badRecords, line);
        }
        return new GenericInternalRow(row);
    }

    private void fill(JsonParser json, Schema fields, @Nullable Object[] row) throws IOException {
        expect(json, JsonToken.START_OBJECT);
        boolean[] named = new boolean[row.length];
        for (int position = 0; json.nextToken() == JsonToken.FIELD_NAME; position++) {
            int field = fieldNamed(fields, json.currentName(), position);
            json.nextToken();
            if (field >= 0) {
                named[field] = true;
                row[field] = value(json, fields.typeAt(field));
            } else if (position < row.length && !named[position]) {
                row[position] = guess(json, fields.typeAt(position));
            } else {
                json.skipChildren();
            }
        }
    }

    /** A key that the schema does not name may just be one that the script has no use for, so a misfit ends nothing. */
    private @Nullable Object guess(JsonParser json, Type type) throws IOException {
        if (json.currentToken().isStructStart() && !type.kind().isComplex()) {
            json.skipChildren();
            return null;
        }
        try {
            return value(json, type);
        } catch (IOException | IllegalArgumentException e) {
            if (type.kind().isComplex() && !json.currentToken().isScalarValue()) {
                throw e;
            }
            return null;
        }
    }

    private static int fieldNamed(Schema fields, String key, int likely) {
        List<Field> all = fields.fields();
        return likely < all.size() && key.equals(all.get(likely).name())
                ? likely
                : fields.positions(key::equals).stream().findFirst().orElse(-1);
    }

    private @Nullable Object value(JsonParser json, Type type) throws IOException {
        if (json.currentToken() == JsonToken.VALUE_NULL) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> json.getBooleanValue();
            case INT -> json.getIntValue();
            case LONG -> json.getLongValue();
            case FLOAT -> json.getFloatValue();
            case DOUBLE -> json.getDoubleValue();
            case BIGINTEGER -> Tagged.of(json.getBigIntegerValue());
            case BIGDECIMAL -> Tagged.of(new BigDecimal(json.getText()));
            case DATETIME -> Tagged.of(ScalarCasts.parseIso(json.getText(), zone()));
            case CHARARRAY, BYTEARRAY -> text(json);
            case TUPLE -> tuple(json, ((TupleType) type).schema());
            case BAG -> bag(json, ((BagType) type).schema());
            case MAP -> map(json, ((MapType) type).value());
        };
    }

    private static UTF8String text(JsonParser json) throws IOException {
        if (json.currentToken().isStructStart()) {
            throw new IOException("expected text");
        }
        return UTF8String.fromString(json.getText());
    }

    private InternalRow tuple(JsonParser json, Schema fields) throws IOException {
        if (fields.isOpen()) {
            throw new IOException("a tuple's fields must be declared");
        }
        Object[] row = new Object[fields.fields().size()];
        fill(json, fields, row);
        return new GenericInternalRow(row);
    }

    private ArrayData bag(JsonParser json, Schema fields) throws IOException {
        expect(json, JsonToken.START_ARRAY);
        List<InternalRow> rows = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (json.currentToken() == JsonToken.START_OBJECT || fields.isOpen()) {
                rows.add(tuple(json, fields));
            } else {
                InternalRow row = new GenericInternalRow(fields.fields().size());
                row.update(0, value(json, fields.typeAt(0)));
                rows.add(row);
            }
        }
        return Values.array(rows);
    }

    /** JsonStorage writes every value of a map as a string. */
    private ArrayData map(JsonParser json, Type values) throws IOException {
        expect(json, JsonToken.START_OBJECT);
        ValueFunction fromText = new Conversions(zone()).between(Untyped.TEXT, values);
        MapBuilder map = new MapBuilder();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            UTF8String key = UTF8String.fromString(json.currentName());
            map.put(key, json.nextToken() == JsonToken.VALUE_NULL ? null : fromText.apply(text(json)));
        }
        return map.build();
    }

    private static void expect(JsonParser json, JsonToken token) throws IOException {
        if (json.currentToken() != token) {
            throw new IOException("expected " + token);
        }
    }
}

package io.pigonspark.spark.format.json;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads a line of JSON as elephant-bird's map, in which every simple value is text. It is null if the line is no object. */
public final class JsonMapParse extends Kernel {
    private final boolean nested;
    private final Finding.Topic badRecords;

    /** Objects and arrays are maps and bags if {@code nested}, and otherwise text too. */
    JsonMapParse(boolean nested, Finding.Topic badRecords) {
        this.nested = nested;
        this.badRecords = badRecords;
    }

    public @Nullable ArrayData invoke(UTF8String line) {
        Optional<ArrayData> object = LooseJson.object(Texts.decode(line).getBytes());
        if (object.isEmpty()) {
            site().findings().note(badRecords, line);
            return null;
        }
        return map(object.get());
    }

    private ArrayData map(ArrayData object) {
        for (int i = 0; i < object.numElements(); i++) {
            InternalRow entry = object.getStruct(i, 2);
            Object value = LooseJson.valueOf(entry);
            if (value != null) {
                entry.update(1, nested ? tagged(value) : text(value));
            }
        }
        return object;
    }

    private byte[] tagged(Object value) {
        if (value instanceof ArrayData object) {
            return Tagged.wrap(Kind.MAP, map(object));
        }
        if (value instanceof List<?> array) {
            List<byte[]> tuples = new ArrayList<>(array.size());
            for (Object element : array) {
                tuples.add(Tagged.ofParts(
                        Kind.TUPLE, Collections.singletonList(element == null ? null : tagged(element))));
            }
            return Tagged.ofParts(Kind.BAG, tuples);
        }
        return Tagged.wrap(Kind.CHARARRAY, text(value));
    }

    private static UTF8String text(Object value) {
        if (value instanceof UTF8String text) {
            return text;
        }
        return value instanceof ArrayData || value instanceof List
                ? LooseJsonText.of(value)
                : UTF8String.fromString(value.toString());
    }
}

package io.pigonspark.spark.format.columnar;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.natural.Nested;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.ValueFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.joda.time.DateTimeZone;

/**
 * Fits the fields of a Parquet file to the schema of its LOAD, at every depth. A field that the file lacks is null.
 *
 * @param byPosition whether fields match by position, and not by name
 */
record ParquetRequest(boolean byPosition) implements Serializable {
    /** A field that cannot be read as it was asked for. */
    static final class Mismatch extends RuntimeException {
        Mismatch(Type stored, Type wanted) {
            super(SchemaText.of(stored) + " as " + SchemaText.of(wanted), null, false, false);
        }
    }

    /** Where a stored tuple has one of the wanted fields, or -1. */
    int find(Schema stored, Schema wanted, int position) {
        if (byPosition) {
            return position < stored.fields().size() ? position : -1;
        }
        String name = wanted.fields().get(position).name();
        return stored.positions(candidate -> candidate.equals(name)).stream()
                .findFirst()
                .orElse(-1);
    }

    ValueFunction converter(Type stored, Type wanted, DateTimeZone zone) {
        if (stored instanceof TupleType from
                && wanted instanceof TupleType to
                && !to.schema().isOpen()) {
            return tuple(from.schema(), to.schema(), zone);
        }
        if (stored instanceof MapType from && wanted instanceof MapType to) {
            return converter(from.entries(), to.entries(), zone);
        }
        if (stored instanceof BagType from
                && wanted instanceof BagType to
                && !to.schema().isOpen()) {
            return Nested.array(SparkTypes.row(from.schema()), tuple(from.schema(), members(from, to), zone));
        }
        if (stored.kind().isComplex() || wanted.kind().isComplex()) {
            throw new Mismatch(stored, wanted);
        }
        return simple(stored, wanted, zone);
    }

    /** The element of a list of simple values has no name that a script would know, so any will do. */
    private static Schema members(BagType stored, BagType wanted) {
        List<Field> fields = stored.schema().fields();
        return "value".equals(stored.tupleName())
                        && fields.size() == 1
                        && wanted.schema().fields().size() == 1
                ? Schema.of(
                        List.of(new Field(fields.get(0).name(), wanted.schema().typeAt(0))))
                : wanted.schema();
    }

    private ValueFunction tuple(Schema stored, Schema wanted, DateTimeZone zone) {
        List<Nested.Part> parts = new ArrayList<>();
        for (Field field : wanted.fields()) {
            int found = find(stored, wanted, parts.size());
            parts.add(
                    found < 0
                            ? Nested.Part.ABSENT
                            : new Nested.Part(
                                    found,
                                    SparkTypes.of(stored.typeAt(found)),
                                    converter(stored.typeAt(found), field.type(), zone)));
        }
        return Nested.struct(stored.fields().size(), parts);
    }

    private static ValueFunction simple(Type stored, Type wanted, DateTimeZone zone) {
        boolean isText = stored == ScalarType.CHARARRAY || stored instanceof Untyped;
        if (Conversions.isIdentity(stored, wanted)) {
            return Nested.SAME;
        }
        if (isText && wanted.kind() == Kind.BYTEARRAY) {
            return Nested.cast(Untyped.TEXT, wanted, zone);
        }
        if (stored == ScalarType.BIGDECIMAL
                || (wanted.kind().compareTo(Kind.DOUBLE) > 0 && wanted != ScalarType.CHARARRAY)) {
            throw new Mismatch(stored, wanted);
        }
        if (!isText || wanted == ScalarType.CHARARRAY) {
            return Nested.cast(stored, wanted, zone);
        }
        return wanted == ScalarType.BOOLEAN
                ? text -> Boolean.valueOf(text.toString())
                : text -> parsed(text.toString(), wanted);
    }

    /** Unlike a cast, this fails the job on text that is no number. */
    private static Object parsed(String text, Type wanted) {
        try {
            if (wanted == ScalarType.INT) {
                return Integer.valueOf(text);
            }
            if (wanted == ScalarType.LONG) {
                return Long.valueOf(text);
            }
            return wanted == ScalarType.FLOAT ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
        } catch (NumberFormatException e) {
            throw new DataError(
                    "ParquetLoader cannot read " + DataError.quote(text) + " as " + wanted.kind(),
                    "load it as a chararray and cast that, to get null");
        }
    }
}

package io.pigonspark.spark.format.columnar;

import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pig's schema as a Parquet footer records it, and the schema of several files together. */
final class ParquetSchemas {
    static final String FOOTER_KEY = "pig.schema";

    private ParquetSchemas() {}

    static Schema parse(String text, Span place) {
        return Declarations.schema(ScriptReader.schema(text, place), Untyped.TEXT);
    }

    static String text(Schema schema) {
        String tuple = SchemaText.of(new TupleType(StoredSchemas.withDeclaredMaps(schema)));
        // The members of a bag of mixed types are bytearrays to a storer.
        return tuple.substring(1, tuple.length() - 1).replaceAll("\\bNULL(?=[,)])", "bytearray");
    }

    /** The fields of the first schema, and then those that only the second has. */
    static Schema merge(Schema first, Schema second, Span place) {
        Map<@Nullable String, Field> fields = new LinkedHashMap<>();
        for (Schema schema : List.of(first, second)) {
            schema.fields()
                    .forEach(field -> fields.merge(
                            field.name(),
                            field,
                            (old, again) -> new Field(old.name(), merge(old.name(), old.type(), again.type(), place))));
        }
        return Schema.of(List.copyOf(fields.values()));
    }

    private static Type merge(@Nullable String name, Type first, Type second, Span place) {
        if (first.kind() != second.kind()) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "the field `" + name + "` is " + first.kind() + " in one file and " + second.kind() + " in another",
                    "give ParquetLoader the schema to read them with");
        }
        if (first instanceof MapType map) {
            return new MapType(merge(name, map.value(), ((MapType) second).value(), place));
        }
        if (first instanceof BagType bag) {
            return new BagType(merge(bag.schema(), ((BagType) second).schema(), place), bag.tupleName(), true);
        }
        return first instanceof TupleType tuple
                ? new TupleType(merge(tuple.schema(), ((TupleType) second).schema(), place))
                : first;
    }
}

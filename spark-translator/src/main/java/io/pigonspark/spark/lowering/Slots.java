package io.pigonspark.spark.lowering;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.value.SparkTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Gives out the column names of one program, each once. */
final class Slots {
    private final Map<String, Integer> uses = new HashMap<>();
    private final Map<Slot, String> fieldNames = new HashMap<>();

    Slot fresh(@Nullable String field, DataType type) {
        String stem = field == null
                ? "value"
                : field.replaceFirst(".*::", "").replace("$", "field").toLowerCase(Locale.ROOT);
        Slot slot = new Slot(stem.replaceAll("\\W", "_") + "_" + uses.merge(stem, 1, Integer::sum), type);
        if (field != null) {
            fieldNames.put(slot, field);
        }
        return slot;
    }

    Slot renamed(Slot slot) {
        return fresh(fieldNames.get(slot), slot.type());
    }

    List<Slot> fresh(Schema schema) {
        List<Type> types = schema.columns();
        return IntStream.range(0, types.size())
                .mapToObj(i -> fresh(nameOf(schema, i), SparkTypes.of(types.get(i))))
                .toList();
    }

    /** What the script calls a value, if it is a field. */
    String describe(Formula value) {
        return value instanceof Slot slot ? fieldNames.getOrDefault(slot, "") : "";
    }

    static @Nullable String nameOf(Schema schema, int column) {
        return column < schema.fields().size() ? schema.fields().get(column).name() : "fields";
    }
}

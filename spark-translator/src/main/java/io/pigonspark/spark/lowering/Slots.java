package io.pigonspark.spark.lowering;

import org.apache.spark.sql.types.DataType;
import java.util.HashMap;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.program.Formula.Slot;

/** Gives out the column names of one program, each once. */
final class Slots {
    private final Map<String, Integer> uses = new HashMap<>();

    Slot fresh(@Nullable String hint, DataType type) {
        String stem = hint == null ? "value" : hint.replaceFirst(".*::", "").replaceAll("\\W", "_").toLowerCase(Locale.ROOT);
        return new Slot(stem + "_" + uses.merge(stem, 1, Integer::sum), type);
    }

    Slot renamed(Slot slot) {
        return fresh(slot.name().substring(0, slot.name().lastIndexOf('_')), slot.type());
    }

    List<Slot> fresh(Schema schema) {
        List<Type> types = schema.columns();
        return IntStream.range(0, types.size()).mapToObj(i -> fresh(nameOf(schema, i), SparkTypes.of(types.get(i)))).toList();
    }

    static @Nullable String nameOf(Schema schema, int column) {
        return column < schema.fields().size() ? schema.fields().get(column).name() : "fields";
    }
}

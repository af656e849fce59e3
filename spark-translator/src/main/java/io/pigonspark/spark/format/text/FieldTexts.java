package io.pigonspark.spark.format.text;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.TextFormatter;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** The text of single values of a row, for the storers that look at each before they write it. */
public final class FieldTexts {
    private final ByteSink out = new ByteSink();
    private final InternalRow single = new GenericInternalRow(1);
    private final List<DataType> types;
    private final List<Consumer<InternalRow>> writers;

    private FieldTexts(Schema schema, boolean asJava) {
        types = schema.valueTypes().stream().map(SparkTypes::of).toList();
        TextFormatter formatter = new TextFormatter(out, asJava);
        writers = schema.valueTypes().stream()
                .map(type ->
                        asJava ? formatter.asJavaPrints(type) : formatter.row(Schema.ofTypes(List.of(type)), (byte) 0))
                .toList();
    }

    public static FieldTexts asPigStorageWrites(Schema schema) {
        return new FieldTexts(schema, false);
    }

    /** As {@code toString} does in Pig: bytes are decoded, and a map that is not in a tuple is <code>{k=v}</code>. */
    public static FieldTexts asJavaPrints(Schema schema) {
        return new FieldTexts(schema, true);
    }

    /** The text of a value that is not null, given as to a {@link RowValues.Visitor}. */
    public byte[] of(SpecializedGetters holder, int index, int source) {
        out.clear();
        single.update(0, holder.get(index, types.get(source)));
        writers.get(source).accept(single);
        return out.toArray();
    }
}

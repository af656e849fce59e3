package io.pigonspark.spark.format.multi;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.text.FieldTexts;
import io.pigonspark.spark.format.text.LineFormat;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.RowValues;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** PigStorage's line less some fields. As in Pig, a removed last field leaves the delimiter before it. */
record WithoutKeys(List<Integer> keys, byte delimiter) implements LineFormat {
    @Override
    public Consumer<InternalRow> writer(Schema schema, ByteSink out) {
        RowValues layout = new RowValues(schema);
        FieldTexts texts = FieldTexts.asPigStorageWrites(schema);
        RowValues.Visitor write = new RowValues.Visitor() {
            private int position;

            @Override
            public void visit(SpecializedGetters holder, int index, int source, boolean first) {
                if (!first && !keys.contains(position)) {
                    out.add(delimiter);
                }
                position = first ? 0 : position + 1;
                if (!keys.contains(position) && !holder.isNullAt(index)) {
                    out.add(texts.of(holder, index, source));
                }
            }
        };
        return row -> layout.forEach(row, write);
    }
}

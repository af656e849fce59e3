package io.pigonspark.spark.format.text;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.TextFormatter;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;

/** How a storer writes a row as a line. */
public interface LineFormat extends Serializable {
    /** Takes the rows of one file, and adds each to {@code out} without its closing LF. */
    Consumer<InternalRow> writer(Schema schema, ByteSink out);

    /** PigStorage's. */
    static LineFormat delimited(byte delimiter) {
        return (schema, out) -> new TextFormatter(out, false).row(schema, delimiter);
    }
}

package io.pigonspark.spark.stream;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.value.ByteSink;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;

/** Turns rows into what a STREAM's program reads. */
public interface LineWriter extends Serializable {
    /** For use in the calling task. */
    Consumer<InternalRow> open(Schema schema, ByteSink out, CallSite site);
}

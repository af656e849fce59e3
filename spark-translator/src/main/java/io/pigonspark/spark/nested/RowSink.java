package io.pigonspark.spark.nested;

import org.apache.spark.sql.catalyst.InternalRow;

/** Takes the rows of one bag after another. A row is valid only during the call that passes it. */
public interface RowSink {
    void accept(InternalRow row);

    /** Ends a bag. What comes next belongs to another. */
    void end();
}

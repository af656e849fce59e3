package io.pigonspark.spark.nested;

import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Column expressions that Spark compiles, in each task, for rows that are in no Dataset. */
public interface RowProjection extends Serializable {
    /** The function reuses the row that it gives. */
    Function<InternalRow, UnsafeRow> open();
}

package io.pigonspark.spark.format.columnar;

import io.pigonspark.planner.types.Schema;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What the end of an ORC or Parquet file says of it.
 *
 * @param pigSchema the schema that Pig recorded there, if it did
 */
record Footer(
        FileStatus file, long rows, Layout layout, @Nullable String pigSchema) {
    /** The types in which Spark is to read a file's columns, and those in which Pig's loader sees them. */
    record Layout(StructType natural, Schema schema) {}
}

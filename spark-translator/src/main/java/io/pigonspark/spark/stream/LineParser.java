package io.pigonspark.spark.stream;

import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.CallSite;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Turns the lines that a STREAM's program prints into open tuples. */
public interface LineParser extends Serializable {
    Untyped untyped();

    /** For use in the calling task. The function may keep the bytes. */
    Function<byte[], ArrayData> open(CallSite site);
}

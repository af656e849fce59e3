package io.pigonspark.spark.program;

import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.nested.BagEvaluator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** Work on whole partitions, for all that is no column expression. */
public interface PartitionOperator {
    /** The nested programs that the operator runs on its input rows. */
    default List<NestedProgram> programs() {
        return List.of();
    }

    /** False if the same rows can give others the next time, or giving them has effects of its own. */
    default boolean isRepeatable() {
        return programs().stream().allMatch(NestedProgram::isRepeatable);
    }

    default boolean readsTwice() {
        return false;
    }

    /** The work, to be applied when the rows are wanted. The input rows are UnsafeRows, which Spark reuses, and the operator may reuse its own. */
    UnaryOperator<JavaRDD<InternalRow>> prepare(Function<NestedProgram, BagEvaluator> compiler, CallSite site);
}

package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.nested.Reducer;

/** The code behind a function that takes the rows of a bag as they come. */
public interface BagCode extends Expression.BagFunction {
    /** Whether it can be given a bag in batches. */
    boolean isAccumulator();

    Reducer.Factory reducer(CallSite site, boolean accumulates);
}

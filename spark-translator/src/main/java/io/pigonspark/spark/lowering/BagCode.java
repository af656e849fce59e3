package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.nested.Reducer;
import java.util.Optional;

/** The code behind a function that takes the rows of a bag as they come. */
public interface BagCode extends Expression.BagFunction {
    /** Whether it can be given a bag in batches. */
    boolean isAccumulator();

    Reducer.Factory reducer(CallSite site, boolean accumulates);

    /** The same function, which gets its bag in batches wherever it stands. */
    default BagCode inBatches() {
        BagCode whole = this;
        return new BagCode() {
            @Override
            public boolean isAccumulator() {
                return true;
            }

            @Override
            public Reducer.Factory reducer(CallSite site, boolean accumulates) {
                return whole.reducer(site, true);
            }

            @Override
            public String name() {
                return whole.name();
            }

            @Override
            public Optional<Expression.Stages> stages() {
                return Optional.empty();
            }

            @Override
            public boolean isRepeatable() {
                return whole.isRepeatable();
            }

            @Override
            public boolean isUsers() {
                return whole.isUsers();
            }
        };
    }
}

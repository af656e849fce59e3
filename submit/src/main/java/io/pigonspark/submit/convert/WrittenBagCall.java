package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.lowering.BagCode;
import io.pigonspark.spark.nested.Reducer;
import java.util.List;
import java.util.Optional;

/**
 * A call of a function of the user's on the rows of a bag.
 *
 * @param arguments constants, and one bag in the place of the rows
 * @param inStages whether it runs by its Algebraic stages
 */
record WrittenBagCall(WrittenCall call, List<Expression> arguments, BagCode real, boolean inStages) implements BagCode {
    @Override
    public String name() {
        return real.name();
    }

    @Override
    public Optional<Expression.Stages> stages() {
        WrittenBagCall staged = new WrittenBagCall(call, arguments, real, true);
        return real.stages().map(stages -> new Expression.Stages(stages.partial(), stages.last(), staged));
    }

    @Override
    public boolean isAccumulator() {
        return inStages || real.isAccumulator();
    }

    @Override
    public Reducer.Factory reducer(CallSite site, boolean accumulates) {
        return real.reducer(site, accumulates);
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public boolean isUsers() {
        return true;
    }
}

package io.pigonspark.spark.bridge;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.lowering.BagCode;
import io.pigonspark.spark.nested.Reducer;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;

/** A call of a function of the user's on the rows of a bag. Each is a call site of its own, so none equals another. */
final class BagCall implements BagCode {
    private final String name;
    private final boolean isAccumulator;
    private final BiFunction<CallSite, Boolean, Reducer.Factory> reducers;
    private Optional<Expression.Stages> stages = Optional.empty();

    private BagCall(String name, boolean isAccumulator, BiFunction<CallSite, Boolean, Reducer.Factory> reducers) {
        this.name = name;
        this.isAccumulator = isAccumulator;
        this.reducers = reducers;
    }

    static BagCall of(Frontend frontend, FunctionSetup setup, EvalFunc<?> function, BagReducers.Shape shape) {
        Function<CallSite, BagReducers> at = site -> new BagReducers(frontend.snapshot(), site, shape);
        BagCall call = new BagCall(
                setup.name(),
                function instanceof Accumulator,
                (site, accumulates) -> accumulates
                        ? at.apply(site).accumulating(setup)
                        : at.apply(site).whole(setup));
        if (function instanceof Algebraic algebraic) {
            FunctionSetup initial = setup.stage(algebraic.getInitial());
            FunctionSetup intermediate = setup.stage(algebraic.getIntermed());
            FunctionSetup last = setup.stage(algebraic.getFinal());
            BagCall whole = new BagCall(
                    setup.name(), true, (site, accumulates) -> at.apply(site).accumulating(setup.staged()));
            call.stages = Optional.of(new Expression.Stages(
                    new BagCall(
                            "partial " + setup.name(),
                            false,
                            (site, accumulates) -> at.apply(site).partial(initial, intermediate)),
                    new BagCall(
                            "final " + setup.name(),
                            false,
                            (site, accumulates) -> at.apply(site).last(last)),
                    whole));
            whole.stages = call.stages;
        }
        return call;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Optional<Expression.Stages> stages() {
        return stages;
    }

    @Override
    public boolean isAccumulator() {
        return isAccumulator;
    }

    @Override
    public Reducer.Factory reducer(CallSite site, boolean accumulates) {
        return reducers.apply(site, accumulates);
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

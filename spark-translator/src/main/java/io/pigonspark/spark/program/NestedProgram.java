package io.pigonspark.spark.program;

import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.nested.Reducer;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The steps that the rows of one bag go through, from {@link Step.Members} on, and what is made of those that come out.
 *
 * @param outputs the columns that the reduction reads
 * @param call the reducer of a function of the user's
 * @param input the type of the values that an aggregate reads
 */
public record NestedProgram(
        Step.Members first,
        Step last,
        List<Formula.Slot> outputs,
        Reduction reduction,
        @Nullable Function<CallSite, Reducer.Factory> call,
        Type input,
        DataType result,
        boolean isRepeatable) {}

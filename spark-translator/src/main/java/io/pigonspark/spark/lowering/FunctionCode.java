package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.program.Formula;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;

/** The code behind a call of a function. */
public interface FunctionCode extends Expression.Implementation {
    Formula lower(Origin origin, List<Formula> arguments, DataType result);

    @Override
    default boolean isRepeatable() {
        return true;
    }

    /** Whether a row of nulls follows a task's last one. A last argument then tells if this is that row. */
    default boolean wantsEndOfInput() {
        return false;
    }

    static FunctionCode unrepeatable(Supplier<Kernel> kernel) {
        return new FunctionCode() {
            @Override
            public Formula lower(Origin origin, List<Formula> arguments, DataType result) {
                return new Formula.KernelCall(origin, kernel.get().pinned(), arguments, result);
            }

            @Override
            public boolean isRepeatable() {
                return false;
            }
        };
    }

    static FunctionCode of(Supplier<Kernel> kernel) {
        return (origin, arguments, result) -> new Formula.KernelCall(origin, kernel.get(), arguments, result);
    }
}

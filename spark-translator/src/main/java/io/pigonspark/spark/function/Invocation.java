package io.pigonspark.spark.function;

import java.util.ArrayList;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.spark.kernel.Kernel;
import java.util.List;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.parser.source.Span;
import java.util.function.Supplier;
import io.pigonspark.planner.types.Type;
/**
 * One call of a built-in, with its arguments cast to the signature that fits.
 *
 * @param options the constructor arguments that a DEFINE gave
 */
record Invocation(Origin origin, Span span, List<String> options, List<Named> arguments) {
    Expression argument(int index) {
        return arguments.get(index).value();
    }

    List<Expression> values() {
        return arguments.stream().map(Named::value).toList();
    }

    /** The call, with constants for the arguments that it leaves out of the longest form. */
    Invocation withDefaults(int required, Expression... defaults) {
        List<Named> all = new ArrayList<>(arguments);
        while (all.size() < required + defaults.length) {
            all.add(new Named(defaults[all.size() - required]));
        }
        return new Invocation(origin, span, options, all);
    }

    Expression run(Type result, Supplier<Kernel> kernel) {
        return new Expression.Call(FunctionCode.of(kernel), values(), result);
    }
}

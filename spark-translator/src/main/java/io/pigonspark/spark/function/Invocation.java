package io.pigonspark.spark.function;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.analysis.Constructors;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.AnyValue;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.lowering.FunctionCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One call of a built-in, with its arguments cast to the signature that fits.
 *
 * @param options the constructor arguments that a DEFINE gave
 */
record Invocation(String name, Origin origin, Span span, List<String> options, List<Named> arguments) {
    /** For a function that takes bytes uncast, and so reads them as text whichever loader they came from. */
    static Expression withoutCaster(Expression value) {
        Type type = Loose.settled(value.type());
        return type instanceof Untyped.Foreign || type.equals(new Untyped.LoaderBytes(Untyped.Caster.LINES))
                ? value.castTo(Untyped.DYNAMIC)
                : value;
    }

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
        return new Invocation(name, origin, span, options, all);
    }

    Invocation with(Expression... others) {
        return new Invocation(
                name, origin, span, options, Stream.of(others).map(Named::new).toList());
    }

    /** A function of one value of any type. Several arguments come to it as one row. */
    Expression compute(Type result, AnyValue.Factory function) {
        return run(result, () -> new AnyValue(name, function));
    }

    /** A call that Catalyst must make once for each row that reaches it. */
    Expression runEachTime(Type result, Supplier<Kernel> kernel) {
        return new Expression.Call(name, FunctionCode.unrepeatable(kernel), values(), result);
    }

    /** The arguments as one open tuple of dynamic values. */
    Invocation asDynamicTuple() {
        return with(Rows.opened(Constructors.tuple(arguments), Untyped.DYNAMIC));
    }

    ScriptError misuse(String takes) {
        return new ScriptError(ErrorCode.TYPE, span, name + " takes " + takes);
    }

    Expression run(Type result, Supplier<Kernel> kernel) {
        return new Expression.Call(name, FunctionCode.of(kernel), values(), result);
    }
}

package io.pigonspark.spark.function;

import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.analysis.Constructors;
import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.spark.kernel.Kernel;
import java.util.List;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import static io.pigonspark.planner.types.Kind.BAG;
import static io.pigonspark.planner.types.Kind.MAP;
import static io.pigonspark.spark.function.Builtin.builtin;

/** The functions that build and inspect tuples, bags and maps. */
public final class StructureFunctions {
    private StructureFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("TOTUPLE", "A tuple of the arguments, as round brackets make.")
                        .takesAnything(call -> new Named(Constructors.tuple(call.arguments())))
                        .example("TOTUPLE(1, 'a')", "(1,a)"),
                builtin("TOBAG", "A bag with a tuple for each argument, as curly brackets make.")
                        .takesAnything(call -> new Named(Constructors.bag(call.span(), call.arguments(), false)))
                        .example("TOBAG(1, 2)", "{(1),(2)}"),
                builtin("TOMAP", "A map of keys and values in turn, or of a bag of pairs, as square brackets make.")
                        .takesAnything(call -> new Named(Constructors.map(call.span(), call.arguments(), false)))
                        .example("TOMAP('a', 1, 'a', 2)", "[a#2]"),
                builtin("IsEmpty", "Whether a bag or map is empty. A null fails the job.")
                        .takesAnything(StructureFunctions::isEmpty)
                        .example("IsEmpty({(1)})", "false"));
    }

    private static Named isEmpty(Invocation call) {
        Type type = call.arguments().size() == 1 ? call.argument(0).type() : ScalarType.INT;
        Type held = type instanceof Untyped untyped ? Declarations.implied(untyped.actual().kind() == MAP ? MAP : BAG, untyped) : type;
        if (held.kind() != BAG && held.kind() != MAP) {
            throw new ScriptError(ErrorCode.TYPE, call.span(), "IsEmpty takes one bag or map", "for other values write IS NULL");
        }
        Expression size = size(call, call.argument(0).castTo(held));
        return new Named(new Expression.Call(FunctionCode.of(IsZero::new), List.of(Expression.apply(Operation.COALESCE, ScalarType.LONG, size, new Expression.Constant(-1L, ScalarType.LONG))), ScalarType.BOOLEAN));
    }

    static Expression size(Invocation call, Expression bagOrMap) {
        return Bags.size(call.origin(), bagOrMap.type() instanceof MapType map ? bagOrMap.castTo(map.entries()) : bagOrMap);
    }

    /** Takes a size, which is negative for a null. */
    public static final class IsZero extends Kernel {
        public boolean invoke(long size) {
            if (size < 0) {
                throw failure("IsEmpty was given null", "test IS NULL first");
            }
            return size == 0;
        }
    }
}

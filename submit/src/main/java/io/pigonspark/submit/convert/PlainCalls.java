package io.pigonspark.submit.convert;

import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.spark.function.AggregateFunctions;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.submit.convert.python.Code;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The calls that need no function of Pig's by name: Spark has one that gives the same, or a helper does. */
final class PlainCalls {
    /** Spark's are Java's own methods. Its logarithms give null outside their domain. */
    private static final Set<String> OF_A_NUMBER =
            Set.of("SQRT", "CBRT", "SIN", "COS", "TAN", "ASIN", "ACOS", "ATAN", "SINH", "COSH", "TANH", "ABS");

    private static final Set<String> OF_TEXT = Set.of("LTRIM", "RTRIM");
    private static final Set<String> OF_TWO_TEXTS = Set.of("STARTSWITH", "ENDSWITH");

    private PlainCalls() {}

    /** Whether a part of a built-in's meaning can be printed. */
    static boolean isInternal(Expression.Call call) {
        // Values that carry their own types come to CONCAT as one tuple.
        boolean joinsTexts = call.name().equals("CONCAT") && call.arguments().size() > 1;
        return joinsTexts || call.name().equals("IsEmpty") || AggregateFunctions.isStrictDouble(call);
    }

    static Code internal(Expression.Call call, List<Code> arguments) {
        return call.name().equals("CONCAT") ? Py.spark("concat", arguments) : Py.pig("strict_double", arguments);
    }

    static Optional<Code> of(WrittenCall call, List<Code> arguments) {
        String name = Catalog.shortName(call.function());
        String spark = name.toLowerCase(Locale.ROOT);
        if (call.isUsers()) {
            return Optional.empty();
        }
        if (OF_TEXT.contains(name)
                || (OF_A_NUMBER.contains(name)
                        && Conversions.isPrimitiveNumber(call.arguments().typeAt(0)))) {
            return Optional.of(Py.spark(spark, arguments));
        }
        return OF_TWO_TEXTS.contains(name)
                        && call.arguments().columns().stream().noneMatch(Loose.class::isInstance)
                ? Optional.of(arguments.get(0).method(spark, Py.bare(arguments.get(1))))
                : Optional.empty();
    }
}

package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.BAG;
import static io.pigonspark.spark.function.Builtin.builtin;
import static io.pigonspark.spark.function.Invocation.withoutCaster;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.LoadedNumbers;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The functions that reduce a bag to one value. After a GROUP they need no bag. */
public final class AggregateFunctions {
    private AggregateFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("COUNT", "The number of tuples whose first field is not null.")
                        .takes(BAG)
                        .means(call -> Bags.aggregate(
                                call.origin(),
                                call.argument(0),
                                UnaryOperator.identity(),
                                Reduction.COUNT,
                                ScalarType.LONG))
                        .example("COUNT({(1), (null), (3)})", "2"),
                builtin("COUNT_STAR", "The number of tuples.")
                        .takes(BAG)
                        .means(call -> Bags.size(call.origin(), call.argument(0)))
                        .example("COUNT_STAR({(1), (null), (3)})", "3"),
                aggregate(
                                "SUM",
                                "Sum",
                                Reduction.SUM,
                                "The sum of a column: a long for ints, a double for floats and untyped values.")
                        .example("SUM({(2147483647), (1)})", "2147483648"),
                aggregate(
                                "AVG",
                                "Avg",
                                Reduction.AVERAGE,
                                "The mean of a column. Untyped text that is no number is skipped.")
                        .example("AVG({(1), (null), (2)})", "1.5"),
                aggregate(
                                "MIN",
                                "Min",
                                Reduction.MINIMUM,
                                "The least value of a column. Untyped values are read as doubles.")
                        .alsoNamed("StringMin", "DateTimeMin")
                        .example("MIN({('pear'), ('apple')})", "apple"),
                aggregate(
                                "MAX",
                                "Max",
                                Reduction.MAXIMUM,
                                "The greatest value of a column. Untyped values are read as doubles.")
                        .alsoNamed("StringMax", "DateTimeMax")
                        .example("MAX({(9), (10)})", "10"));
    }

    private static Builtin aggregate(String name, String classSuffix, Reduction reduction, String summary) {
        return builtin(name, summary)
                .presumed(Kind.DOUBLE)
                .alsoNamed(Stream.of("Int", "Long", "Float", "Double", "BigInteger", "BigDecimal")
                        .map(type -> type + classSuffix)
                        .toArray(String[]::new))
                .takes(BAG)
                .means(call -> aggregate(name, reduction, call));
    }

    private static Expression aggregate(String name, Reduction reduction, Invocation call) {
        Schema schema = ((BagType) call.argument(0).type()).schema();
        if (schema.fields().size() > 1) {
            String bag = Objects.toString(call.arguments().get(0).name(), "bag");
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call.span(),
                    name + " takes a bag of one column, not "
                            + SchemaText.of(call.argument(0).type()),
                    "pick the column, as in " + name + "(" + bag + "."
                            + Objects.toString(schema.fields().get(1).name(), "$1") + ")");
        }
        Type input = Loose.settled(schema.typeAt(0));
        if (input instanceof Untyped) {
            return Bags.aggregate(
                    call.origin(),
                    call.argument(0),
                    value -> reduction == Reduction.AVERAGE
                            ? withoutCaster(value).castTo(ScalarType.DOUBLE)
                            : strictDouble(name, value),
                    reduction,
                    ScalarType.DOUBLE);
        }
        boolean orders = reduction == Reduction.MINIMUM || reduction == Reduction.MAXIMUM;
        if (!input.kind().isNumber() && !(orders && (input == ScalarType.CHARARRAY || input == ScalarType.DATETIME))) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call.span(),
                    name + " cannot take a column of " + SchemaText.of(input),
                    "declare the field as a number, or cast it before the GROUP");
        }
        return Bags.aggregate(
                call.origin(),
                call.argument(0),
                value -> value.castTo(input),
                reduction,
                orders ? input : total(reduction, input.kind()));
    }

    private static Type total(Reduction reduction, Kind input) {
        if (input == Kind.BIGINTEGER || input == Kind.BIGDECIMAL) {
            return reduction == Reduction.SUM ? ScalarType.of(input) : ScalarType.BIGDECIMAL;
        }
        return reduction == Reduction.SUM && (input == Kind.INT || input == Kind.LONG)
                ? ScalarType.LONG
                : ScalarType.DOUBLE;
    }

    /** An untyped value as a double, for the functions that fail on text which a cast would make null. */
    static Expression strictDouble(String function, Expression untyped) {
        Expression text = untyped.type() instanceof Untyped.LoaderBytes
                ? untyped
                : withoutCaster(untyped).castTo(ScalarType.CHARARRAY);
        return new Expression.Call(function, new ReadsDouble(function), List.of(text), ScalarType.DOUBLE);
    }

    public static boolean isStrictDouble(Expression.Call call) {
        return call.implementation() instanceof ReadsDouble;
    }

    private record ReadsDouble(String function) implements FunctionCode {
        @Override
        public Formula lower(Origin origin, List<Formula> arguments, DataType result) {
            return new Formula.KernelCall(origin, new StrictDouble(function), arguments, result);
        }
    }

    public static final class StrictDouble extends Kernel {
        private final String function;

        public StrictDouble(String function) {
            this.function = function;
        }

        public @Nullable Double invoke(@Nullable UTF8String text) {
            Double value = text == null ? null : LoadedNumbers.toDouble(text);
            if (value == null && text != null) {
                throw failure(
                        function + " cannot read " + DataError.quote(text) + " as a number",
                        "filter out a header row, or declare the field's type, which makes such text null");
            }
            return value;
        }
    }
}

package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.BAG;
import static io.pigonspark.planner.types.Kind.MAP;
import static io.pigonspark.spark.function.Builtin.builtin;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.analysis.Constructors;
import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;

/** The functions that build and inspect tuples, bags and maps. */
public final class StructureFunctions {
    private StructureFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("TOTUPLE", "A tuple of the arguments, as round brackets make.")
                        .takesAnything(call -> new Named(Constructors.tuple(call.arguments())))
                        .example("TOTUPLE(1, 'a')", "(1,a)"),
                builtin("TOBAG", "A bag with a tuple for each argument, as curly brackets make.")
                        .takesAnything(call -> new Named(Constructors.bag(call.arguments(), false)))
                        .leavingToPig(arguments -> arguments.stream().anyMatch(Named::spread))
                        .example("TOBAG(1, 2)", "{(1),(2)}"),
                builtin("TOMAP", "A map of keys and values in turn, or of a bag of pairs, as square brackets make.")
                        .takesAnything(call -> new Named(Constructors.map(call.span(), call.arguments(), false)))
                        .example("TOMAP('a', 1, 'a', 2)", "[a#2]"),
                builtin(
                                "SIZE",
                                "The length of text in UTF-16 units, of untyped text in bytes, of a tuple, bag or map in members, and 1 for a number.")
                        .alsoNamed("StringSize", "TupleSize", "BagSize", "MapSize", "ConstantSize")
                        .takes(Kind.BYTEARRAY)
                        .or(Kind.CHARARRAY)
                        .or(Kind.TUPLE)
                        .or(BAG)
                        .or(MAP)
                        .or(Kind.INT)
                        .or(Kind.LONG)
                        .or(Kind.FLOAT)
                        .or(Kind.DOUBLE)
                        .means(StructureFunctions::size)
                        .example("SIZE('né')", "2")
                        .example("SIZE({(1), (2), (3)})", "3"),
                builtin("ARITY", "The number of its arguments, so with `*` the number of a row's fields.")
                        .takesAnything(call -> new Named(call.asDynamicTuple()
                                .compute(ScalarType.INT, zone -> tuple -> ((ArrayData) tuple).numElements())))
                        .example("ARITY(1, 'a')", "2"),
                builtin(
                                "PluckTuple",
                                "A tuple of the arguments whose names start with, or match, the first option. With a second option 'false', of the others.")
                        .takesAnything(StructureFunctions::pluck),
                builtin("IsEmpty", "Whether a bag or map is empty. A null fails the job.")
                        .takesAnything(StructureFunctions::isEmpty)
                        .example("IsEmpty({(1)})", "false"));
    }

    private static Expression size(Invocation call) {
        Expression value = call.argument(0);
        Type type = value.type();
        if (type instanceof BagType || type instanceof MapType) {
            return size(call, value);
        }
        if (type instanceof TupleType tuple) {
            return call.with(Rows.opened(value, Untyped.holding(tuple.schema().valueTypes())))
                    .compute(ScalarType.LONG, zone -> values -> (long) ((ArrayData) values).numElements());
        }
        if (type.kind().isNumber()) {
            return call.compute(ScalarType.LONG, zone -> number -> 1L);
        }
        if (type instanceof Untyped && type.actual().equals(Untyped.DYNAMIC)) {
            return call.compute(ScalarType.LONG, zone -> {
                ValueFunction text = new Conversions(zone).between(Untyped.DYNAMIC, ScalarType.CHARARRAY);
                return tagged -> Tagged.kind((byte[]) tagged) == Kind.BYTEARRAY
                        ? (long) ((UTF8String) Tagged.unwrap((byte[]) tagged)).numBytes()
                        : (long) String.valueOf(text.apply(tagged)).length();
            });
        }
        return type instanceof Untyped.LoaderBytes
                ? call.compute(ScalarType.LONG, zone -> bytes -> (long) ((UTF8String) bytes).numBytes())
                : call.with(value.castTo(ScalarType.CHARARRAY)).run(ScalarType.LONG, TextKernels.Length::new);
    }

    private static Named pluck(Invocation call) {
        if (call.options().isEmpty() || call.arguments().stream().anyMatch(argument -> argument.name() == null)) {
            throw call.misuse("named fields, and a prefix from its DEFINE, as in DEFINE Left PluckTuple('a::')");
        }
        String prefix = call.options().get(0);
        boolean wanted =
                call.options().size() < 2 || Boolean.parseBoolean(call.options().get(1));
        try {
            Predicate<String> matches =
                    Pattern.compile(prefix).asMatchPredicate().or(name -> name.startsWith(prefix));
            return new Named(
                    Constructors.tuple(call.arguments().stream()
                            .filter(argument -> matches.test(argument.name()) == wanted)
                            .toList()),
                    "plucked");
        } catch (PatternSyntaxException e) {
            throw call.misuse("a prefix or a regular expression, and '" + prefix + "' is neither");
        }
    }

    private static Named isEmpty(Invocation call) {
        Type type = call.arguments().size() == 1 ? call.argument(0).type() : ScalarType.INT;
        Type held = type instanceof Untyped untyped
                ? Declarations.implied(untyped.actual().kind() == MAP ? MAP : BAG, untyped)
                : type;
        if (held.kind() != BAG && held.kind() != MAP) {
            throw new ScriptError(
                    ErrorCode.TYPE, call.span(), "IsEmpty takes one bag or map", "for other values write IS NULL");
        }
        Expression size = size(call, call.argument(0).castTo(held));
        return new Named(call.with(Expression.apply(
                        Operation.COALESCE, ScalarType.LONG, size, new Expression.Constant(-1L, ScalarType.LONG)))
                .run(ScalarType.BOOLEAN, IsZero::new));
    }

    static Expression size(Invocation call, Expression bagOrMap) {
        return Bags.size(
                call.origin(), bagOrMap.type() instanceof MapType map ? bagOrMap.castTo(map.entries()) : bagOrMap);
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

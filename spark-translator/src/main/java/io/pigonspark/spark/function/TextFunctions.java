package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.spark.function.Builtin.builtin;
import static io.pigonspark.spark.function.Invocation.withoutCaster;

import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.DecimalText;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.util.ArrayList;
import java.util.IllegalFormatConversionException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** The functions of plain text. */
public final class TextFunctions {
    private static final Type TOKENS =
            new BagType(Schema.of(List.of(new Field("token", ScalarType.CHARARRAY))), "tuple_of_tokens", true);

    private TextFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("LOWER", "The text in lower case.")
                        .takes(CHARARRAY)
                        .runs(ScalarType.CHARARRAY, () -> new TextKernels.ChangeCase(false))
                        .nullOnWrongType()
                        .example("LOWER('École')", "école"),
                builtin("UPPER", "The text in upper case.")
                        .takes(CHARARRAY)
                        .runs(ScalarType.CHARARRAY, () -> new TextKernels.ChangeCase(true))
                        .nullOnWrongType()
                        .example("UPPER('straße')", "STRASSE"),
                firstLetter("UCFIRST", true).example("UCFIRST('mcDonald')", "McDonald"),
                firstLetter("LCFIRST", false).example("LCFIRST('ÉCOLE')", "éCOLE"),
                builtin("TRIM", "The text without spaces and control characters at its ends.")
                        .takes(CHARARRAY)
                        .runs(ScalarType.CHARARRAY, () -> new TextKernels.Trim(true, true))
                        .example("TRIM(' a b ')", "a b"),
                builtin("LTRIM", "The text without spaces at its start.")
                        .takes(CHARARRAY)
                        .runs(ScalarType.CHARARRAY, () -> new TextKernels.Trim(true, false))
                        .example("LTRIM('  a')", "a"),
                builtin("RTRIM", "The text without spaces at its end.")
                        .takes(CHARARRAY)
                        .runs(ScalarType.CHARARRAY, () -> new TextKernels.Trim(false, true))
                        .example("RTRIM('a  ')", "a"),
                builtin("CONCAT", "The texts end to end.")
                        .presumed(Kind.BYTEARRAY)
                        .alsoNamed("StringConcat")
                        .takesRepeated(Kind.BYTEARRAY, Kind.BYTEARRAY)
                        .means(TextFunctions::concatenate)
                        .takesRepeated(CHARARRAY, CHARARRAY)
                        .means(TextFunctions::concatenate)
                        .example("CONCAT('a', '-', 'b')", "a-b"),
                builtin(
                                "SUBSTRING",
                                "The text from a start, counted from 0, to before an end. Null for a start that is negative, past the text or past the end.")
                        .takes(CHARARRAY, Kind.INT, Kind.INT)
                        .runs(ScalarType.CHARARRAY, TextKernels.Substring::new)
                        .nullOnWrongType()
                        .example("SUBSTRING('piglet', 1, 3)", "ig")
                        .example("SUBSTRING('pig', 1, 99)", "ig"),
                builtin("INDEXOF", "Where a part first stands in a text, from a start on, counted from 0; or -1.")
                        .takes(CHARARRAY, CHARARRAY)
                        .or(CHARARRAY, CHARARRAY, Kind.LONG)
                        .means(call -> call.with(
                                        call.argument(0),
                                        call.argument(1),
                                        call.withDefaults(2, new Expression.Constant(0, ScalarType.INT))
                                                .argument(2)
                                                .castTo(ScalarType.INT))
                                .run(ScalarType.INT, TextKernels.IndexOf::new))
                        .nullOnWrongType()
                        .example("INDEXOF('banana', 'an', 2)", "3"),
                ofTwo(
                                "LAST_INDEX_OF",
                                "Where a part last stands in a text, counted from 0; or -1.",
                                ScalarType.INT,
                                (text, part) -> text.toString().lastIndexOf(part.toString()))
                        .example("LAST_INDEX_OF('banana', 'a')", "5"),
                ofTwo("STARTSWITH", "Whether a text starts with another.", ScalarType.BOOLEAN, UTF8String::startsWith)
                        .example("STARTSWITH('report.csv', 're')", "true"),
                ofTwo("ENDSWITH", "Whether a text ends with another.", ScalarType.BOOLEAN, UTF8String::endsWith)
                        .example("ENDSWITH('report.csv', '.txt')", "false"),
                builtin("EqualsIgnoreCase", "Whether the texts of two values are equal but for letter case.")
                        .takesAnything(TextFunctions::equalsIgnoreCase)
                        .example("EqualsIgnoreCase('Pig', 'pIG')", "true"),
                builtin("SPRINTF", "The other arguments, laid out by the first as Java's `String.format` does.")
                        .takesAnything(call -> new Named(call.asDynamicTuple()
                                .compute(ScalarType.CHARARRAY, zone -> values -> format((ArrayData) values))))
                        .example("SPRINTF('%05d %.2f', 42, 2.675)", "00042 2.68"),
                builtin(
                                "TOKENIZE",
                                "A bag of the words between any of some characters: by default space, `\"`, `,`, `(`, `)` and `*`.")
                        .takes(CHARARRAY)
                        .or(CHARARRAY, CHARARRAY)
                        .named(call -> new Named(
                                call.withDefaults(1, new Expression.Constant(" \",()*", ScalarType.CHARARRAY))
                                        .run(TOKENS, TextKernels.Tokenize::new),
                                "bag_of_tokenTuples_from_"
                                        + call.arguments().get(0).name()))
                        .example("TOKENIZE('red, green (blue)')", "{(red),(green),(blue)}")
                        .example("TOKENIZE('a-b+c', '+-')", "{(a),(b),(c)}"));
    }

    private static Builtin firstLetter(String name, boolean upper) {
        return builtin(name, "The text with its first letter in " + (upper ? "upper" : "lower") + " case.")
                .takes(CHARARRAY)
                .means(call -> call.compute(ScalarType.CHARARRAY, zone -> value -> {
                    String text = value.toString();
                    return text.isEmpty()
                            ? value
                            : UTF8String.fromString((upper
                                            ? Character.toUpperCase(text.charAt(0))
                                            : Character.toLowerCase(text.charAt(0)))
                                    + text.substring(1));
                }));
    }

    private static Builtin ofTwo(String name, String summary, Type result, TextKernels.OfTwo.Body body) {
        return builtin(name, summary)
                .nullOnWrongType()
                .takes(CHARARRAY, CHARARRAY)
                .runs(result, () -> new TextKernels.OfTwo(body));
    }

    private static Expression concatenate(Invocation call) {
        Type first = call.argument(0).type();
        boolean alike = SparkTypes.of(first).equals(DataTypes.StringType)
                && call.values().stream().allMatch(value -> value.type().equals(first));
        if (!alike) {
            return call.asDynamicTuple()
                    .compute(first instanceof Untyped.Foreign ? first : Untyped.DYNAMIC, TextFunctions::joinUntyped);
        }
        FunctionCode concat = (origin, arguments, result) -> SparkFunction.CONCAT.of(arguments);
        return new Expression.Call(call.name(), concat, call.values(), first);
    }

    /** Bytes are joined as they are. Other untyped values, on which Pig fails, are joined as text. */
    private static ValueFunction joinUntyped(DateTimeZone zone) {
        ValueFunction text = new Conversions(zone).between(Untyped.DYNAMIC, ScalarType.CHARARRAY);
        return tuple -> {
            List<byte[]> parts = Stream.of(((ArrayData) tuple).toObjectArray(DataTypes.BinaryType))
                    .map(byte[].class::cast)
                    .toList();
            if (parts.stream().anyMatch(Objects::isNull)) {
                return null;
            }
            boolean areBytes = parts.stream().allMatch(part -> Tagged.kind(part) == Kind.BYTEARRAY);
            return Tagged.wrap(
                    areBytes ? Kind.BYTEARRAY : CHARARRAY,
                    UTF8String.concat(parts.stream()
                            .map(part -> areBytes ? Tagged.unwrap(part) : text.apply(part))
                            .toArray(UTF8String[]::new)));
        };
    }

    private static Named equalsIgnoreCase(Invocation call) {
        if (call.arguments().size() != 2
                || call.values().stream().anyMatch(value -> value.type().kind().isComplex())) {
            throw call.misuse("two simple values");
        }
        return new Named(call.with(
                        withoutCaster(call.argument(0)).castTo(ScalarType.CHARARRAY),
                        withoutCaster(call.argument(1)).castTo(ScalarType.CHARARRAY))
                .run(
                        ScalarType.BOOLEAN,
                        () -> new TextKernels.OfTwo((a, b) -> a.toString().equalsIgnoreCase(b.toString()))));
    }

    private static @Nullable UTF8String format(ArrayData values) {
        List<Object> arguments = new ArrayList<>();
        for (int i = 0; i < values.numElements(); i++) {
            if (values.isNullAt(i)) {
                return null;
            }
            byte[] tagged = values.getBinary(i);
            Kind kind = Tagged.kind(tagged);
            arguments.add(
                    kind.isNumber() || kind == Kind.BOOLEAN
                            ? Values.toJava(Tagged.unwrap(tagged))
                            : TextFormatter.toText(tagged));
        }
        try {
            return arguments.isEmpty()
                    ? null
                    : UTF8String.fromString(laidOut(
                            arguments.get(0).toString(),
                            arguments.stream().skip(1).toArray()));
        } catch (IllegalArgumentException e) {
            throw new DataError(
                    "SPRINTF cannot lay out " + arguments + ": " + e.getMessage(),
                    "cast each argument to the type that its % needs");
        }
    }

    /** A %s must give Pig's text of a number, and only a trial tells whether it is a %s that takes it. */
    private static String laidOut(String layout, Object[] values) {
        String result = String.format(Locale.US, layout, values);
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if ((value instanceof Float || value instanceof Double)
                    && !DecimalText.ofAny(value).equals(value.toString())) {
                try {
                    values[i] = DecimalText.ofAny(value);
                    result = String.format(Locale.US, layout, values);
                } catch (IllegalFormatConversionException wantsNumber) {
                    values[i] = value;
                }
            }
        }
        return result;
    }
}

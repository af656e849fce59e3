package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.planner.types.Kind.INT;
import static io.pigonspark.spark.function.Builtin.builtin;

import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.RegexKernel;
import io.pigonspark.spark.regex.Regex;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The functions that take one of Java's regular expressions. */
public final class RegexFunctions {
    private static final Type PIECES = TupleType.open(Untyped.of(ScalarType.CHARARRAY));

    private RegexFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin(
                                "STRSPLIT",
                                "A tuple of the pieces between the matches, at most as many as a positive limit. Trailing empty pieces are dropped unless there is a limit.")
                        .takes(CHARARRAY)
                        .or(CHARARRAY, CHARARRAY)
                        .or(CHARARRAY, CHARARRAY, INT)
                        .means(RegexFunctions::split)
                        .nullOnWrongType()
                        .example("STRSPLIT('a,b,,', ',')", "(a,b)")
                        .example("STRSPLIT('a,b,c', ',', 2)", "(a,b,c)"),
                builtin("STRSPLITTOBAG", "As STRSPLIT, but a bag with a tuple for each piece.")
                        .takes(CHARARRAY)
                        .or(CHARARRAY, CHARARRAY)
                        .or(CHARARRAY, CHARARRAY, INT)
                        .means(call -> call.with(split(call))
                                .compute(
                                        new BagType(Schema.open(Untyped.of(ScalarType.CHARARRAY)), null, false),
                                        zone -> RegexFunctions::oneInEachRow))
                        .nullOnWrongType()
                        .example("STRSPLITTOBAG('a,b', ',')", "{(a),(b)}"),
                builtin(
                                "REPLACE",
                                "The text with every match replaced. `$1` is a group. A bad pattern or replacement gives null.")
                        .takes(CHARARRAY, CHARARRAY, CHARARRAY)
                        .runs(ScalarType.CHARARRAY, Replace::new)
                        .example("REPLACE('12-34', '(.+)-(.+)', '$2:$1')", "34:12"),
                builtin(
                                "REGEX_EXTRACT",
                                "One group of the first match, or null. With the option 'true' the whole text must match.")
                        .takes(CHARARRAY, CHARARRAY, INT)
                        .means(call -> call.run(ScalarType.CHARARRAY, () -> new Extract(option(call, false))))
                        .example("REGEX_EXTRACT('w=120px', '([0-9]+)', 1)", "120"),
                builtin("REGEX_SEARCH", "A bag of the first group of every match, or null if there is none.")
                        .takes(CHARARRAY, CHARARRAY)
                        .named(call -> new Named(
                                call.run(
                                        new BagType(Schema.of(List.of(new Field("match", ScalarType.CHARARRAY)))),
                                        Search::new),
                                "bag_0"))
                        .example("REGEX_SEARCH('a1b22', '([0-9]+)')", "{(1),(22)}"),
                builtin(
                                "REGEX_EXTRACT_ALL",
                                "A tuple of the groups of a match of the whole text, or null. With the option 'false' the match may be anywhere.")
                        .takes(CHARARRAY, CHARARRAY)
                        .means(call -> call.run(PIECES, () -> new ExtractAll(option(call, true))))
                        .example("REGEX_EXTRACT_ALL('a=1', '(.)=(.)')", "(a,1)"));
    }

    private static Expression split(Invocation call) {
        return call.withDefaults(
                        1,
                        new Expression.Constant("\\s", ScalarType.CHARARRAY),
                        new Expression.Constant(0, ScalarType.INT))
                .run(PIECES, Split::new);
    }

    private static Object oneInEachRow(Object value) {
        ArrayData pieces = (ArrayData) value;
        return Values.array(IntStream.range(0, pieces.numElements())
                .mapToObj(i -> Values.row(Values.array(List.of(pieces.getUTF8String(i)))))
                .toList());
    }

    private static boolean option(Invocation call, boolean fallback) {
        return call.options().isEmpty()
                ? fallback
                : Boolean.parseBoolean(call.options().get(0));
    }

    public static final class Split extends RegexKernel {
        public @Nullable ArrayData invoke(@Nullable UTF8String text, @Nullable UTF8String pattern, int limit) {
            Regex regex = text == null || pattern == null ? null : lenientRegex(pattern);
            return text == null || regex == null ? null : Values.array(regex.split(text, limit));
        }
    }

    public static final class Replace extends RegexKernel {
        public @Nullable UTF8String invoke(
                @Nullable UTF8String text, @Nullable UTF8String pattern, @Nullable UTF8String replacement) {
            Regex regex = text == null || pattern == null ? null : lenientRegex(pattern);
            if (text == null || regex == null) {
                return null;
            }
            // Pig looks at the replacement only once there is a match.
            if (!regex.reset(text).find()) {
                return text;
            }
            try {
                return replacement == null ? null : regex.replaceAll(replacement);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                return null;
            }
        }
    }

    public static final class Extract extends RegexKernel {
        private final boolean whole;

        Extract(boolean whole) {
            this.whole = whole;
        }

        public @Nullable UTF8String invoke(@Nullable UTF8String text, @Nullable UTF8String pattern, int group) {
            if (text == null || pattern == null) {
                return null;
            }
            Regex regex = regex(pattern);
            return regex.test(text, whole) && group >= 0 && group <= regex.groupCount() ? regex.group(group) : null;
        }
    }

    public static final class Search extends RegexKernel {
        public @Nullable ArrayData invoke(@Nullable UTF8String text, @Nullable UTF8String pattern) {
            if (text == null || pattern == null) {
                return null;
            }
            List<InternalRow> matches = new ArrayList<>();
            for (Regex regex = regex(pattern).reset(text); regex.find(); ) {
                if (regex.groupCount() == 0) {
                    throw failure(
                            "the pattern " + DataError.quote(pattern) + " has no group",
                            "put round brackets around what REGEX_SEARCH is to give");
                }
                matches.add(Values.row(regex.group(1)));
            }
            return matches.isEmpty() ? null : Values.array(matches);
        }
    }

    public static final class ExtractAll extends RegexKernel {
        private final boolean whole;

        ExtractAll(boolean whole) {
            this.whole = whole;
        }

        public @Nullable ArrayData invoke(@Nullable UTF8String text, @Nullable UTF8String pattern) {
            if (text == null || pattern == null) {
                return null;
            }
            Regex regex = regex(pattern);
            if (!regex.test(text, whole)) {
                return null;
            }
            Object[] groups = new Object[regex.groupCount()];
            Arrays.setAll(groups, i -> regex.group(i + 1));
            return new GenericArrayData(groups);
        }
    }
}

package io.pigonspark.spark.function;

import org.apache.spark.sql.catalyst.util.ArrayData;
import java.util.Arrays;
import io.pigonspark.planner.plan.Expression;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import io.pigonspark.spark.kernel.RegexKernel;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.spark.value.Texts;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import org.apache.spark.unsafe.types.UTF8String;
import io.pigonspark.planner.types.Untyped;
import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.planner.types.Kind.INT;
import static io.pigonspark.spark.function.Builtin.builtin;

/** The functions that take one of Java's regular expressions. */
public final class RegexFunctions {
    private static final Type PIECES = TupleType.open(Untyped.of(ScalarType.CHARARRAY));

    private RegexFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("STRSPLIT", "A tuple of the pieces between the matches, at most as many as a positive limit. Trailing empty pieces are dropped unless there is a limit.")
                        .takes(CHARARRAY)
                        .or(CHARARRAY, CHARARRAY)
                        .or(CHARARRAY, CHARARRAY, INT)
                        .means(RegexFunctions::split)
                        .example("STRSPLIT('a,b,,', ',')", "(a,b)")
                        .example("STRSPLIT('a,b,c', ',', 2)", "(a,b,c)"),
                builtin("REGEX_EXTRACT_ALL", "A tuple of the groups of a match of the whole text, or null. With the option 'false' the match may be anywhere.")
                        .takes(CHARARRAY, CHARARRAY)
                        .means(call -> call.run(PIECES, () -> new ExtractAll(option(call, true))))
                        .example("REGEX_EXTRACT_ALL('a=1', '(.)=(.)')", "(a,1)"));
    }

    private static Expression split(Invocation call) {
        return call.withDefaults(1, new Expression.Constant("\\s", ScalarType.CHARARRAY), new Expression.Constant(0, ScalarType.INT)).run(PIECES, Split::new);
    }

    private static boolean option(Invocation call, boolean fallback) {
        return call.options().isEmpty() ? fallback : Boolean.parseBoolean(call.options().get(0));
    }

    public static final class Split extends RegexKernel {
        public @Nullable ArrayData invoke(@Nullable UTF8String text, @Nullable UTF8String pattern, int limit) {
            Matcher matcher = text == null || pattern == null ? null : lenientMatcher(pattern, "");
            if (text == null || matcher == null) {
                return null;
            }
            String[] pieces = matcher.pattern().split(text.toString(), limit);
            Object[] values = new Object[pieces.length];
            Arrays.setAll(values, i -> UTF8String.fromString(pieces[i]));
            return new GenericArrayData(values);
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
            Matcher matcher = matcher(pattern, text);
            if (!(whole ? matcher.matches() : matcher.find())) {
                return null;
            }
            Object[] groups = new Object[matcher.groupCount()];
            Arrays.setAll(groups, i -> group(matcher, i + 1, text));
            return new GenericArrayData(groups);
        }
    }

    private static @Nullable UTF8String group(Matcher matcher, int group, UTF8String text) {
        // As many characters as bytes means ASCII, whose places are the same in both.
        boolean sliceable = matcher.regionEnd() == text.numBytes() && matcher.start(group) >= 0;
        return sliceable ? Texts.slice(text, matcher.start(group), matcher.end(group)) : UTF8String.fromString(matcher.group(group));
    }
}

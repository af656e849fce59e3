package io.pigonspark.spark.kernel;

import io.pigonspark.spark.value.DataError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A kernel that takes a regular expression, which is compiled again only when it changes. */
public abstract class RegexKernel extends Kernel {
    private transient @Nullable UTF8String source;
    private transient @Nullable Matcher matcher;

    /** A matcher over the text, or null if the pattern is malformed. */
    protected final @Nullable Matcher lenientMatcher(UTF8String pattern, String text) {
        if (!pattern.equals(source)) {
            source = pattern.copy();
            try {
                matcher = Pattern.compile(pattern.toString()).matcher("");
            } catch (PatternSyntaxException e) {
                matcher = null;
            }
        }
        return matcher == null ? null : matcher.reset(text);
    }

    protected final Matcher matcher(UTF8String pattern, UTF8String text) {
        Matcher found = lenientMatcher(pattern, text.toString());
        if (found == null) {
            throw failure(
                    DataError.quote(pattern) + " is not a regular expression",
                    "patterns are Java's, with each backslash written twice");
        }
        return found;
    }

    /** MATCHES, which must cover the whole text. */
    public static final class Matches extends RegexKernel {
        public @Nullable Boolean invoke(@Nullable UTF8String text, @Nullable UTF8String pattern) {
            return (text == null || pattern == null)
                    ? null
                    : matcher(pattern, text).matches();
        }
    }
}

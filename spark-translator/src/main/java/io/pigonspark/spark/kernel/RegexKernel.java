package io.pigonspark.spark.kernel;

import io.pigonspark.spark.regex.Regex;
import io.pigonspark.spark.value.DataError;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A kernel that takes a regular expression, which is compiled again only when it changes. */
public abstract class RegexKernel extends Kernel {
    private transient @Nullable UTF8String source;
    private transient @Nullable Regex regex;

    /** Null if the pattern is malformed. */
    protected final @Nullable Regex lenientRegex(UTF8String pattern) {
        if (!pattern.equals(source)) {
            source = pattern.copy();
            try {
                regex = new Regex(pattern.toString());
            } catch (PatternSyntaxException e) {
                regex = null;
            }
        }
        return regex;
    }

    protected final Regex regex(UTF8String pattern) {
        Regex compiled = lenientRegex(pattern);
        if (compiled == null) {
            throw failure(
                    DataError.quote(pattern) + " is not a regular expression",
                    "patterns are Java's, with each backslash written twice");
        }
        return compiled;
    }

    /** MATCHES, which must cover the whole text. */
    public static final class Matches extends RegexKernel {
        public @Nullable Boolean invoke(@Nullable UTF8String text, @Nullable UTF8String pattern) {
            return (text == null || pattern == null) ? null : regex(pattern).test(text, true);
        }
    }
}

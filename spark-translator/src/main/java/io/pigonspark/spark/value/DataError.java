package io.pigonspark.spark.value;

import io.pigonspark.parser.source.Secrets;
import org.jspecify.annotations.Nullable;

/** A value on which Pig's rules fail the job. It travels from an executor to the driver, which adds the script line. */
public final class DataError extends RuntimeException {
    /** The site of an error that no statement has claimed. */
    public static final int NO_SITE = -1;

    private static final int LONGEST_QUOTE = 80;

    private final int site;
    private final @Nullable String hint;

    public DataError(String message, @Nullable String hint) {
        this(NO_SITE, message, hint);
    }

    private DataError(int site, @Nullable String message, @Nullable String hint) {
        super(message == null ? null : Secrets.masked(message), null, false, false);
        this.site = site;
        this.hint = hint;
    }

    public static String quote(@Nullable Object value) {
        String text = String.valueOf(value);
        return value == null
                ? text
                : "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }

    public DataError at(int callSite) {
        return site == NO_SITE ? new DataError(callSite, getMessage(), hint) : this;
    }

    public int site() {
        return site;
    }

    public @Nullable String hint() {
        return hint;
    }
}

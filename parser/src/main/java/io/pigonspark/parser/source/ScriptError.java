package io.pigonspark.parser.source;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A fault in a script or its surroundings, to be shown without a stack trace. */
public final class ScriptError extends RuntimeException {
    private final ErrorCode code;
    private final transient @Nullable Span span;
    private final @Nullable String hint;

    public ScriptError(ErrorCode code, @Nullable Span span, String message) {
        this(code, span, message, null);
    }

    public ScriptError(ErrorCode code, @Nullable Span span, String message, @Nullable String hint) {
        super(message, null, false, false);
        this.code = code;
        this.span = span;
        this.hint = hint;
    }

    public static ScriptError unsupported(Span span, String construct) {
        return new ScriptError(
                ErrorCode.UNSUPPORTED, span, construct + " is not supported", "docs/language.md lists what runs");
    }

    public ScriptError withHint(String other) {
        return new ScriptError(code, span, getMessage(), other);
    }

    public ErrorCode code() {
        return code;
    }

    public @Nullable Span span() {
        return span;
    }

    public @Nullable String hint() {
        return hint;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

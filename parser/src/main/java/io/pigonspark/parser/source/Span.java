package io.pigonspark.parser.source;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of a script as written, before parameters and macros were expanded.
 *
 * @param macroCall the call that pasted this text in, if it lies in a macro's body
 */
public record Span(
        SourceFile file, int start, int end, @Nullable Span macroCall) {
    public int line() {
        return file.lineOf(start);
    }

    public int column() {
        return 1 + file.text().codePointCount(file.lineStart(start), start);
    }

    public boolean contains(Span other) {
        return file.equals(other.file) && start <= other.start && other.end <= end;
    }

    public String text() {
        return file.text().substring(start, end);
    }

    @Override
    public String toString() {
        return file.name() + ":" + line() + ":" + column();
    }
}

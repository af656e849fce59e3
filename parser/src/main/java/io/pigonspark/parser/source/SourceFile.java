package io.pigonspark.parser.source;

import static java.nio.charset.StandardCharsets.UTF_8;
/** A script as its author saved it. */
public record SourceFile(String name, String text) {
    /** Decodes a file. A byte order mark is no part of the script. */
    public static SourceFile of(String name, byte[] content) {
        String text = new String(content, UTF_8);
        return new SourceFile(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
    }

    public Span span(int start, int end) {
        return new Span(this, start, end, null);
    }

    int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    @Override
    public String toString() {
        return name;
    }
}

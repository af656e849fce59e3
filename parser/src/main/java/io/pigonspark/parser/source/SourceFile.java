package io.pigonspark.parser.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A script as its author saved it. */
public final class SourceFile {
    private final String name;
    private final String text;
    private final int[] lineStarts;
    private final int linesBefore;

    public SourceFile(String name, String text) {
        this(name, text, 0);
    }

    /** A text whose lines are numbered on from earlier ones, as those typed into a shell are. */
    public SourceFile(String name, String text, int linesBefore) {
        this.linesBefore = linesBefore;
        this.name = name;
        this.text = text;
        this.lineStarts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
                .toArray();
    }

    /** Decodes a file. A byte order mark is no part of the script. */
    public static SourceFile of(String name, byte[] content) {
        String text = new String(content, UTF_8);
        return new SourceFile(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
    }

    public Span span(int start, int end) {
        return new Span(this, start, end, null);
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return linesBefore + (found >= 0 ? found + 1 : -found - 1);
    }

    int lineStart(int offset) {
        return lineStarts[lineOf(offset) - linesBefore - 1];
    }

    @Override
    public String toString() {
        return name;
    }
}

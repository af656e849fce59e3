package io.pigonspark.parser.source;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Text with its parameters substituted, which remembers where each part was written. */
public final class MappedText {
    /** Parameters and macros can double a text with each line. */
    public static final int LONGEST = 16 << 20;

    private final StringBuilder text = new StringBuilder();
    private final TreeMap<Integer, Piece> pieces = new TreeMap<>();
    private final SourceFile file;
    private final @Nullable Span macroCall;

    /** Each character of a substituted piece maps to the whole of the reference that it replaced. */
    private record Piece(int sourceStart, int sourceEnd, boolean substituted) {}

    public MappedText(SourceFile file, @Nullable Span macroCall) {
        this.file = file;
        this.macroCall = macroCall;
    }

    public void copy(int sourceStart, int sourceEnd) {
        reserve(sourceEnd - sourceStart, sourceStart);
        pieces.put(text.length(), new Piece(sourceStart, sourceEnd, false));
        text.append(file.text(), sourceStart, sourceEnd);
    }

    public void substitute(int sourceStart, int sourceEnd, String replacement) {
        reserve(replacement.length(), sourceStart);
        pieces.put(text.length(), new Piece(sourceStart, sourceEnd, true));
        text.append(replacement);
    }

    private void reserve(int more, int sourceStart) {
        if (more > LONGEST - text.length()) {
            throw new ScriptError(
                    ErrorCode.PARAMETER,
                    file.text().length() > LONGEST ? null : new Span(file, sourceStart, sourceStart + 1, macroCall),
                    file + " has more than 16 million characters, with its parameters in place");
        }
    }

    public String text() {
        return text.toString();
    }

    public Span span(int start, int end) {
        int first = sourceOffset(start, false);
        return new Span(file, first, end > start ? Math.max(first, sourceOffset(end - 1, true)) : first, macroCall);
    }

    private int sourceOffset(int offset, boolean after) {
        Map.Entry<Integer, Piece> entry = requireNonNull(pieces.floorEntry(offset));
        Piece piece = entry.getValue();
        if (piece.substituted) {
            return after ? piece.sourceEnd : piece.sourceStart;
        }
        return Math.min(piece.sourceEnd, piece.sourceStart + offset - entry.getKey() + (after ? 1 : 0));
    }
}

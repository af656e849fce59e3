package io.pigonspark.spark.regex;

import java.util.List;

/**
 * A regular expression that is one run of ASCII classes, each with a count, and groups around some of them. Most that
 * scripts use are such, and here match on bytes just as Java's would on the same ASCII text.
 */
final class PlainPattern {
    private final Piece[] pieces;
    /** For each group from 1 on, its first piece and the piece after its last. */
    private final int[] groups;

    private final boolean atStart;
    private final boolean atEnd;
    /** Where each piece of the last match began, and then where the match ended. */
    private final int[] places;

    private byte[] text = {};
    private int length;
    private boolean mustEnd;

    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    record Piece(boolean[] takes, int least, int most, boolean greedy) {}

    PlainPattern(List<Piece> pieces, int[] groups, boolean atStart, boolean atEnd) {
        this.pieces = pieces.toArray(Piece[]::new);
        this.groups = groups;
        this.atStart = atStart;
        this.atEnd = atEnd;
        this.places = new int[pieces.size() + 1];
    }

    /** Whether it can match on this text. Java's {@code $} also holds before a last line break. */
    boolean reset(byte[] ascii, int size) {
        text = ascii;
        length = size;
        return !(atEnd && size > 0 && (ascii[size - 1] == '\n' || ascii[size - 1] == '\r'));
    }

    boolean matches() {
        mustEnd = true;
        return matchFrom(0, 0);
    }

    boolean find(int from) {
        mustEnd = atEnd;
        for (int start = from; start <= (atStart ? 0 : length); start++) {
            if (mayBegin(0, start) && matchFrom(0, start)) {
                return true;
            }
        }
        return false;
    }

    int start(int group) {
        return places[group == 0 ? 0 : groups[2 * group - 2]];
    }

    int end(int group) {
        return places[group == 0 ? pieces.length : groups[2 * group - 1]];
    }

    private boolean matchFrom(int first, int from) {
        int position = from;
        for (int index = first; index < pieces.length; index++) {
            Piece piece = pieces[index];
            places[index] = position;
            int end = run(piece.takes, position, piece.greedy ? piece.most : piece.least);
            if (end - position < piece.least) {
                return false;
            }
            if (piece.least != piece.most) {
                return piece.greedy
                        ? givingBack(index + 1, end, position + piece.least)
                        : takingMore(index, position, end);
            }
            position = end;
        }
        places[pieces.length] = position;
        return !mustEnd || position == length;
    }

    private int run(boolean[] takes, int from, int most) {
        int limit = from + Math.min(most, length - from);
        int end = from;
        while (end < limit && takes[text[end]]) {
            end++;
        }
        return end;
    }

    private boolean givingBack(int next, int longest, int shortest) {
        for (int end = longest; end >= shortest; end--) {
            if (mayBegin(next, end) && matchFrom(next, end)) {
                return true;
            }
        }
        return false;
    }

    private boolean takingMore(int index, int start, int shortest) {
        Piece piece = pieces[index];
        for (int end = shortest; !(mayBegin(index + 1, end) && matchFrom(index + 1, end)); end++) {
            if (end == length || end - start == piece.most || !piece.takes[text[end]]) {
                return false;
            }
        }
        return true;
    }

    private boolean mayBegin(int index, int position) {
        return index == pieces.length
                || pieces[index].least == 0
                || (position < length && pieces[index].takes[text[position]]);
    }
}

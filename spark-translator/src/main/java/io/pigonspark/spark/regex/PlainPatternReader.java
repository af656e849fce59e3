package io.pigonspark.spark.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a well-formed regular expression as a {@link PlainPattern}, if it is one. Java itself says what each class holds. */
final class PlainPatternReader {
    private static final int LONGEST = 1000;
    private static final String ESCAPE = "\\\\[dDwWsStnrf\\p{Punct} ]";
    private static final Pattern PIECE =
            Pattern.compile("(?<class>" + ESCAPE + "|\\[\\^?+(?:" + ESCAPE + "|[^\\[\\]\\\\])++]|[^\\\\\\[(){|*+?^$])"
                    + "(?:(?<count>[*+?]|\\{(?<least>\\d{1,6})(?<comma>,(?<most>\\d{1,6})?)?})(?<lazy>\\?)?)?");

    private PlainPatternReader() {}

    static Optional<PlainPattern> read(String source) {
        if (source.length() > LONGEST || !source.chars().allMatch(character -> character < 128)) {
            return Optional.empty();
        }
        List<PlainPattern.Piece> pieces = new ArrayList<>();
        List<Integer> groups = new ArrayList<>();
        // For each open bracket, the place in the groups that its end fills, or -1.
        Deque<Integer> open = new ArrayDeque<>();
        Matcher piece = PIECE.matcher(source);
        boolean atStart = source.startsWith("^");
        int position = atStart ? 1 : 0;
        while (position < source.length() && !source.substring(position).equals("$")) {
            if (source.startsWith("(?:", position)) {
                open.push(-1);
                position += 3;
            } else if (source.charAt(position) == '(') {
                Collections.addAll(groups, pieces.size(), pieces.size());
                open.push(groups.size() - 1);
                position++;
            } else if (source.charAt(position) == ')') {
                int end = open.pop();
                if (end >= 0) {
                    groups.set(end, pieces.size());
                }
                position++;
            } else if (piece.region(position, source.length()).lookingAt()) {
                pieces.add(piece(piece));
                position = piece.end();
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new PlainPattern(
                pieces, groups.stream().mapToInt(index -> index).toArray(), atStart, position < source.length()));
    }

    private static PlainPattern.Piece piece(Matcher piece) {
        Matcher single = Pattern.compile(piece.group("class")).matcher("");
        boolean[] takes = new boolean[128];
        for (int character = 0; character < takes.length; character++) {
            takes[character] = single.reset(Character.toString(character)).matches();
        }
        String count = Objects.toString(piece.group("count"), "");
        boolean greedy = piece.group("lazy") == null;
        if (!count.startsWith("{")) {
            return new PlainPattern.Piece(
                    takes,
                    count.equals("*") || count.equals("?") ? 0 : 1,
                    count.equals("*") || count.equals("+") ? Integer.MAX_VALUE : 1,
                    greedy);
        }
        int least = Integer.parseInt(piece.group("least"));
        int most = piece.group("comma") == null
                ? least
                : piece.group("most") == null ? Integer.MAX_VALUE : Integer.parseInt(piece.group("most"));
        return new PlainPattern.Piece(takes, least, most, greedy);
    }
}

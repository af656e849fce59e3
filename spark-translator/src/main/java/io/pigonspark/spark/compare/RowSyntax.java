package io.pigonspark.spark.compare;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** Reads a row's text, in which each character is a byte. Those above 255 are ours: see {@link TypedText}. */
record RowSyntax(char delimiter, boolean sortsMembers) implements Serializable {
    /** Ends what comes before a row's own text: its number, its part file or its folder. */
    static final char PLACE = '\u0201';

    private static final String OPENING = "({[";
    private static final String CLOSING = ")}]";
    private static final int DEEPEST = 100;

    /** Equal rows have one text, whatever the order in their bags and maps. */
    String canonical(String row) {
        if (!sortsMembers || (row.indexOf('{') < 0 && row.indexOf('[') < 0)) {
            return row;
        }
        Value fields = parse(row);
        return fields.parts().stream()
                .map(Value::canonical)
                .collect(Collectors.joining(String.valueOf(delimiter), fields.text(), ""));
    }

    /** A tuple of the fields, whose text is the row's place. */
    Value parse(String row) {
        int start = row.indexOf(PLACE) + 1;
        List<Value> fields = new ArrayList<>();
        int[] closers = closers(",#".indexOf(delimiter) >= 0 ? row : "");
        for (int from = start, to; from <= row.length(); from = to + 1) {
            // Only a comma or a hash can be part of a nested value too.
            int after = from < closers.length && closers[from] > 0 ? closers[from] + 1 : from;
            to = row.indexOf(delimiter, after == row.length() || row.charAt(after) == delimiter ? after : from);
            to = to < 0 ? row.length() : to;
            String field = row.substring(from, to);
            fields.add(
                    field.isEmpty() || OPENING.indexOf(field.charAt(0)) < 0
                            ? Value.simple(field)
                            : value(field, closers(field), 0, field.length(), 0));
        }
        return new Value(Value.Shape.TUPLE, row.substring(0, start), fields);
    }

    /** For each opening bracket, where its closing one is; otherwise 0. */
    private static int[] closers(String text) {
        int[] closers = new int[text.length()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < text.length(); i++) {
            int closes = CLOSING.indexOf(text.charAt(i));
            if (OPENING.indexOf(text.charAt(i)) >= 0) {
                open.push(i);
            } else if (closes >= 0 && !open.isEmpty() && text.charAt(open.getFirst()) == OPENING.charAt(closes)) {
                closers[open.pop()] = i;
            }
        }
        return closers;
    }

    private Value value(String text, int[] closers, int from, int to, int depth) {
        if (to - from < 2 || closers[from] != to - 1 || depth > DEEPEST) {
            return Value.simple(text.substring(from, to));
        }
        char bracket = text.charAt(from);
        List<Value> parts = new ArrayList<>();
        for (int start = from + 1, end; start < to; start = end + 1) {
            end = next(text, closers, start, to - 1, ',');
            int hash = bracket == '[' ? next(text, closers, start, end, '#') : end;
            Value part = hash < end
                    ? new Value(
                            Value.Shape.ENTRY,
                            text.substring(start, hash),
                            List.of(value(text, closers, hash + 1, end, depth + 1)))
                    : value(text, closers, start, end, depth + 1);
            if (bracket != '(' && part.shape() != (bracket == '{' ? Value.Shape.TUPLE : Value.Shape.ENTRY)) {
                // It is empty, or only looks like a bag or a map, as JSON does.
                return Value.simple(text.substring(from, to));
            }
            parts.add(part);
        }
        if (bracket == '(' || !sortsMembers) {
            return new Value(Value.Shape.TUPLE, bracket == '(' ? "" : String.valueOf(bracket), parts);
        }
        return new Value(bracket == '{' ? Value.Shape.BAG : Value.Shape.MAP, "", parts);
    }

    /** The next mark outside brackets, or the end. */
    private static int next(String text, int[] closers, int from, int to, char mark) {
        int at = from;
        while (at < to && text.charAt(at) != mark) {
            at = Math.max(at, closers[at]) + 1;
        }
        return Math.min(at, to);
    }
}

package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Brings rows to a form in which only what Pig defines can differ. */
final class Comparison {
    /** The order of a sum is not defined, so the last digits of a long decimal are not either. */
    private static final Pattern LONG_DECIMAL = Pattern.compile("(?=[\\d.E-]{14})-?\\d+\\.\\d+(?:E-?\\d+)?");

    private static final double TOLERANCE = 1e-10;

    private Comparison() {}

    /** {@code order} is a case's header: empty, {@code rows}, {@code bags} or {@code exact}. */
    static void assertSameRows(String name, List<String> expected, List<String> actual, String order) {
        List<String> wanted = comparable(expected, order);
        List<String> given = new ArrayList<>(comparable(actual, order));
        for (int i = 0; i < Math.min(wanted.size(), given.size()); i++) {
            if (isClose(wanted.get(i), given.get(i))) {
                given.set(i, wanted.get(i));
            }
        }
        assertEquals(String.join("\n", wanted), String.join("\n", given), name);
        assertEquals(wanted.size(), given.size(), name);
    }

    private static List<String> comparable(List<String> rows, String order) {
        String unordered = order.equals("bags") || order.equals("exact") ? "[" : "[{";
        Stream<String> canonical = rows.stream().map(row -> sortMembers(row, unordered));
        return (order.equals("rows") || order.equals("exact") ? canonical : canonical.sorted()).toList();
    }

    private static boolean isClose(String expected, String actual) {
        Pattern decimal = Pattern.compile("-?\\d+\\.\\d+(?:E-?\\d+)?");
        List<String> wanted =
                decimal.matcher(expected).results().map(found -> found.group()).toList();
        List<String> given =
                decimal.matcher(actual).results().map(found -> found.group()).toList();
        return decimal.matcher(expected)
                        .replaceAll("0.0")
                        .equals(decimal.matcher(actual).replaceAll("0.0"))
                && IntStream.range(0, wanted.size()).allMatch(i -> isCloseNumber(wanted.get(i), given.get(i)));
    }

    private static boolean isCloseNumber(String expected, String actual) {
        double wanted = Double.parseDouble(expected);
        return expected.equals(actual)
                || ((LONG_DECIMAL.matcher(expected).matches()
                                || LONG_DECIMAL.matcher(actual).matches())
                        && Math.abs(wanted - Double.parseDouble(actual)) <= TOLERANCE * Math.abs(wanted));
    }

    /** Sorts the members of each bracket whose opening character is in {@code unordered}. */
    private static String sortMembers(String row, String unordered) {
        Deque<Bracket> open = new ArrayDeque<>(List.of(new Bracket("", new ArrayList<>(List.of("")))));
        for (int i = 0; i < row.length(); i++) {
            char character = row.charAt(i);
            Bracket inner = open.getLast();
            if ("({[".indexOf(character) >= 0) {
                open.addLast(new Bracket(String.valueOf(character), new ArrayList<>(List.of(""))));
            } else if (List.of("()", "{}", "[]").contains(inner.opening + character)) {
                open.removeLast();
                if (unordered.contains(inner.opening)) {
                    Collections.sort(inner.members);
                }
                open.getLast().append(inner.text() + character);
            } else if (character == ',') {
                inner.members.add("");
            } else {
                inner.append(String.valueOf(character));
            }
        }
        return open.stream().map(Bracket::text).collect(Collectors.joining());
    }

    private record Bracket(String opening, List<String> members) {
        void append(String text) {
            members.set(members.size() - 1, members.get(members.size() - 1) + text);
        }

        String text() {
            return opening + String.join(",", members);
        }
    }
}

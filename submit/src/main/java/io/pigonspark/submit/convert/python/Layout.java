package io.pigonspark.submit.convert.python;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Breaks statements into lines in a way that {@code ruff format} leaves alone. Brackets that do not fit get an item on
 * each line and a last comma, which the formatter takes as a wish to keep them so.
 */
public final class Layout {
    private static final int WIDTH = 88;
    private static final String INDENT = "    ";

    private final StringBuilder out = new StringBuilder();
    private int lineStart;

    private Layout() {}

    /** {@code target} is empty, or ends in {@code " = "}. */
    public static String of(String target, Code value) {
        Layout layout = new Layout();
        layout.out.append(target);
        String text = flat(value);
        boolean startsTooLate =
                !layout.fits(text.replaceFirst("(?<=\\().*", ""), 0) && text.length() + INDENT.length() <= WIDTH;
        layout.write(
                (isFluent(value) || startsTooLate) && !layout.fits(text, 0) ? new Code.Parenthesised(value) : value,
                0,
                0);
        return layout.out.toString();
    }

    public static String flat(Code code) {
        if (code instanceof Code.Attribute attribute) {
            return flat(attribute.owner()) + "." + attribute.name();
        }
        if (code instanceof Code.Brackets brackets) {
            return (brackets.owner() == null ? "" : flat(brackets.owner())) + inside(brackets);
        }
        if (code instanceof Code.Binary binary) {
            return IntStream.range(0, binary.operands().size())
                    .mapToObj(i -> (i == 0 ? "" : " " + binary.operators().get(i - 1) + " ")
                            + flat(binary.operands().get(i)))
                    .collect(Collectors.joining());
        }
        if (code instanceof Code.Prefixed prefixed) {
            return prefixed.prefix() + flat(prefixed.value());
        }
        return code instanceof Code.Parenthesised inner ? "(" + flat(inner.value()) + ")" : ((Code.Atom) code).text();
    }

    private static String inside(Code.Brackets brackets) {
        return brackets.items().stream()
                .map(Layout::flat)
                .collect(Collectors.joining(", ", brackets.open(), brackets.close()));
    }

    /** {@code after} is the width of what must follow on the last line. */
    private void write(Code code, int depth, int after) {
        if (code instanceof Code.Atom || fits(flat(code), after)) {
            out.append(flat(code));
        } else if (code instanceof Code.Prefixed prefixed) {
            out.append(prefixed.prefix());
            boolean needsParentheses = prefixed.prefix().startsWith("lambda")
                    && (prefixed.value() instanceof Code.Binary
                            || prefixed.value() instanceof Code.Prefixed
                            || isFluent(prefixed.value()));
            write(needsParentheses ? new Code.Parenthesised(prefixed.value()) : prefixed.value(), depth, after);
        } else if (code instanceof Code.Parenthesised inner) {
            out.append('(');
            newLine(depth + 1);
            write(inner.value(), depth + 1, 0);
            newLine(depth);
            out.append(')');
        } else if (code instanceof Code.Binary binary) {
            for (int i = 0; i < binary.operands().size(); i++) {
                if (i > 0) {
                    newLine(depth);
                    out.append(binary.operators().get(i - 1)).append(' ');
                }
                write(binary.operands().get(i), depth, i == binary.operators().size() ? after : 0);
            }
        } else {
            chain(links(code), isFluent(code), depth, after);
        }
    }

    /** A fluent chain has a line for each method. */
    private void chain(List<Code> links, boolean fluent, int depth, int after) {
        for (int i = 0; i < links.size(); i++) {
            Code link = links.get(i);
            int end = i + 1;
            while (end < links.size() && !(fluent && startsLine(links, end))) {
                end++;
            }
            List<Code> rest = links.subList(i + 1, end);
            int following =
                    rest.stream().mapToInt(later -> own(later).length()).sum() + (end == links.size() ? after : 0);
            if (fluent && startsLine(links, i)) {
                newLine(depth);
            }
            if (link instanceof Code.Brackets brackets && mustBreak(brackets, rest, following)) {
                items(brackets, depth, links.size() == 3 && depth == 0);
            } else if (link instanceof Code.Parenthesised) {
                write(link, depth, rest.isEmpty() ? following : own(rest.get(0)).length() + 1);
            } else {
                out.append(own(link));
            }
        }
    }

    /** Of the brackets on a line that is too long, the longest break. */
    private boolean mustBreak(Code.Brackets brackets, List<Code> rest, int following) {
        String text = inside(brackets);
        if (brackets.items().isEmpty() || fits(text, following)) {
            return false;
        }
        int upToNext = rest.stream()
                        .takeWhile(later -> !(later instanceof Code.Brackets next
                                && !next.items().isEmpty()))
                        .mapToInt(later -> own(later).length())
                        .sum()
                + 1;
        return !fits(text, upToNext)
                || rest.stream()
                        .noneMatch(later ->
                                later instanceof Code.Brackets && own(later).length() > text.length());
    }

    /** In a statement of one call, items that fit on one line {@code share} it. */
    private void items(Code.Brackets brackets, int depth, boolean share) {
        out.append(brackets.open());
        String text = inside(brackets);
        if (share && text.length() - 2 + INDENT.length() <= WIDTH) {
            newLine(depth + 1);
            out.append(text, 1, text.length() - 1);
        } else {
            for (Code item : brackets.items()) {
                newLine(depth + 1);
                write(item, depth + 1, 1);
                // A comma would make a subscript a tuple.
                out.append(brackets.owner() != null && brackets.open().equals("[") ? "" : ",");
            }
        }
        newLine(depth);
        out.append(brackets.close());
    }

    private static String own(Code link) {
        return link instanceof Code.Attribute attribute
                ? "." + attribute.name()
                : link instanceof Code.Brackets brackets ? inside(brackets) : flat(link);
    }

    /** The start of a chain, and then each attribute and pair of brackets. */
    private static List<Code> links(Code code) {
        List<Code> links = Stream.iterate(
                        code,
                        Objects::nonNull,
                        link -> link instanceof Code.Attribute attribute
                                ? attribute.owner()
                                : link instanceof Code.Brackets brackets ? brackets.owner() : null)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(links);
        return links;
    }

    private static boolean isFluent(Code code) {
        List<Code> links = links(code);
        return IntStream.range(0, links.size())
                        .filter(i -> startsLine(links, i))
                        .count()
                >= 2;
    }

    private static boolean startsLine(List<Code> links, int index) {
        return links.get(index) instanceof Code.Attribute attribute
                && (attribute.owner() instanceof Code.Brackets || attribute.owner() instanceof Code.Parenthesised);
    }

    private boolean fits(String text, int after) {
        String line = out.substring(lineStart) + text;
        return line.codePoints().map(character -> isWide(character) ? 2 : 1).sum() + after <= WIDTH;
    }

    private static boolean isWide(int character) {
        return character >= 0x3040
                && EnumSet.of(UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL)
                        .contains(UnicodeScript.of(character));
    }

    private void newLine(int depth) {
        lineStart = out.append('\n').length();
        out.append(INDENT.repeat(depth));
    }
}

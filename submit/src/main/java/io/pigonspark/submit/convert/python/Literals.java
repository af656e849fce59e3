package io.pigonspark.submit.convert.python;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Python's constants and comments, which hold any text without letting it become code. */
public final class Literals {
    public static final Code NONE = new Code.Atom("None");

    private Literals() {}

    public static Code of(boolean value) {
        return new Code.Atom(value ? "True" : "False");
    }

    public static Code of(long value) {
        return new Code.Atom(Long.toString(value));
    }

    public static Code of(double value) {
        return Double.isFinite(value)
                ? new Code.Atom(Double.toString(value).replace('E', 'e'))
                : new Code.Atom("float").call(List.of(of(value > 0 ? "inf" : "-inf")));
    }

    public static Code of(String text) {
        boolean suitsRaw = text.contains("\\") && !text.endsWith("\\") && text.matches("[ -~&&[^\"]]*|[ -~&&[^']]*");
        String quote = text.contains("\"") ? "'" : "\"";
        return suitsRaw ? new Code.Atom("r" + quote + text + quote) : formatted(List.of(text), List.of());
    }

    /** Texts, with a variable between each two. */
    public static Code formatted(List<String> texts, List<String> variables) {
        String all = String.join("", texts);
        char quote = StringUtils.countMatches(all, '"') > StringUtils.countMatches(all, '\'') ? '\'' : '"';
        StringBuilder out = new StringBuilder(variables.isEmpty() ? "" : "f").append(quote);
        for (int i = 0; i < texts.size(); i++) {
            out.append(i == 0 ? "" : "{" + variables.get(i - 1) + "}");
            String text = variables.isEmpty()
                    ? texts.get(i)
                    : texts.get(i).replace("{", "{{").replace("}", "}}");
            text.codePoints()
                    .forEach(character -> out.append(
                            character == quote || character == '\\' ? "\\" + (char) character : visible(character)));
        }
        return new Code.Atom(out.append(quote).toString());
    }

    /** A line of Python for each of the text's. */
    public static List<String> comments(String text) {
        return text.lines()
                .map(line -> line.replace('\t', ' ')
                        .strip()
                        .codePoints()
                        .mapToObj(Literals::visible)
                        .collect(Collectors.joining()))
                // Linters and formatters would take these for orders.
                .map(line ->
                        line.replaceAll("(?i)(^|#\\s*)(?=noqa|fmt:|ruff:|flake8:|type:|isort:|yapf:|pylint:)", "$1- "))
                .map(line -> ("# " + line).strip())
                .toList();
    }

    private static String visible(int character) {
        if ((character >= ' ' && character < 127) || (character > 127 && Character.isLetterOrDigit(character))) {
            return Character.toString(character);
        }
        int named = "\t\n\r".indexOf(character);
        return named >= 0
                ? "\\" + "tnr".charAt(named)
                : String.format(
                        Locale.ROOT,
                        character < 256 ? "\\x%02x" : character < 65536 ? "\\u%04x" : "\\U%08x",
                        character);
    }
}

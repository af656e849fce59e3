package io.pigonspark.parser;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Pig's string constants. */
final class Quoting {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:[uU]([0-9a-fA-F]{4})|(.))", Pattern.DOTALL);

    private Quoting() {}

    static String unquote(String quoted, Span span) {
        return unquote(quoted, letter -> escaped(letter, span));
    }

    /** What must stand between quotes to be read as this text. */
    static String escaped(String text) {
        return text.replace("\\", "\\\\")
                .replace("'", "\\'")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }

    /** The same in a command's word, which has only the Unicode escapes. */
    static String escapedInCommand(String text) {
        return Pattern.compile("[\\\\'\n\r]")
                .matcher(text)
                .replaceAll(
                        found -> String.format("\\\\u%04x", (int) found.group().charAt(0)));
    }

    /** In backticks any character may follow a backslash, which is then dropped. */
    static String unquoteCommand(String quoted, Span span) {
        return unquote(quoted, letter -> "ntrbf".contains(letter) ? escaped(letter, span) : letter);
    }

    private static String unquote(String quoted, UnaryOperator<String> escapes) {
        return ESCAPE.matcher(quoted.substring(1, quoted.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) != null
                                ? String.valueOf((char) Integer.parseInt(escape.group(1), 16))
                                : escapes.apply(escape.group(2))));
    }

    private static String escaped(String letter, Span span) {
        return switch (letter) {
            case "n" -> "\n";
            case "t" -> "\t";
            case "r" -> "\r";
            case "b" -> "\b";
            case "f" -> "\f";
            // Pig's lexer takes capitals for escapes too, and then just drops the backslash.
            case "\\", "'", "N", "T", "R", "B", "F" -> letter;
            default ->
                throw new ScriptError(
                        ErrorCode.SYNTAX,
                        span,
                        "`\\" + letter + "` is not an escape in a string",
                        "for a backslash, as in a regular expression, write two: \\\\" + letter);
        };
    }
}

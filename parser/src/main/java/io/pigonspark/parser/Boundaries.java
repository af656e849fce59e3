package io.pigonspark.parser;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Finds where statements end without parsing them, for text that is still being typed or that does not parse. */
public final class Boundaries {
    private static final Pattern GAP = Pattern.compile("(?:[\\s;]++|--.*|#!.*|/\\*(?s:.*?)\\*/)*+");
    private static final Pattern DIRECTIVE = Pattern.compile("(?i)%(?:declare|default)\\b.*");
    private static final Pattern MACRO = Pattern.compile("(?i)define\\s+\\w+\\s*\\(");
    private static final Pattern BLOCK =
            Pattern.compile("(?is).*\\bforeach\\s*(?:\\(.*\\)|[\\w$@]+)(?:\\s|--[^\n]*|/\\*.*?\\*/)*");
    private static final Pattern LANDMARK = Pattern.compile(
            "--.*|/\\*(?s:.*?)\\*/|'(?:[^'\\\\\r\n]++|\\\\.)*+'|`[^`]*+`"
                    // A line that ends in a semicolon has lost a quote. Any other may open a string of several.
                    + "|(?<lostQuote>'.*;)[ \t]*(?:--.*)?$|'(?:[^'\\\\]++|\\\\(?s:.))*+'|(?<unclosed>['`]|/\\*)"
                    + "|^[ \t]*(?<next>\\w+[ \t]*=(?!=)|(?:dump|describe|explain|illustrate|quit)\\b[\\w \t;]*$)"
                    + "|[{};]",
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

    private Boundaries() {}

    /** Whether the last statement has ended, rightly or wrongly, so that no further line could belong to it. */
    public static boolean isFinished(String text) {
        int start = startOfLast(text);
        return start == text.length() || end(text, start).isPresent() || beginsNothing(text.substring(start));
    }

    /** Where the statement begins that the text breaks off in; the text's length if there is none. */
    public static int startOfLast(String text) {
        int start = skipGap(text, 0);
        while (start < text.length()) {
            OptionalInt end = end(text, start);
            // A command goes on to the end of its line.
            if (end.isEmpty()
                    || (CommandReader.read(text, start).isPresent()
                            && text.substring(end.getAsInt()).matches("[ \t]*"))) {
                break;
            }
            start = skipGap(text, end.getAsInt());
        }
        return start;
    }

    static int skipGap(String text, int from) {
        Matcher gap = GAP.matcher(text).region(from, text.length());
        return gap.lookingAt() ? gap.end() : from;
    }

    /** The offset after the statement that begins at {@code start}, unless the text ends first. */
    static OptionalInt end(String text, int start) {
        Matcher directive = DIRECTIVE.matcher(text).region(start, text.length());
        if (directive.lookingAt()) {
            return OptionalInt.of(directive.end());
        }
        return CommandReader.read(text, start)
                .map(command -> command.isOpen(text) ? OptionalInt.empty() : OptionalInt.of(command.end()))
                .orElseGet(() -> endOfPigLatin(text, start));
    }

    private static OptionalInt endOfPigLatin(String text, int start) {
        int depth = 0;
        // The braces of a bag's type hold no semicolon, and end no statement.
        boolean inBlock = MACRO.matcher(text).region(start, text.length()).lookingAt();
        for (Matcher found = LANDMARK.matcher(text).region(start, text.length()); found.find(); ) {
            if (found.group("unclosed") != null) {
                break;
            }
            if (found.group("next") != null && depth <= 0 && found.start() > start) {
                return OptionalInt.of(found.start());
            }
            String mark = found.group("lostQuote") != null ? ";" : found.group();
            if (depth == 0
                    && !inBlock
                    && !mark.equals(";")
                    && !(mark.equals("{")
                            && BLOCK.matcher(text).region(start, found.start()).matches())) {
                continue;
            }
            depth += mark.equals("{") ? 1 : mark.equals("}") ? -1 : 0;
            inBlock |= mark.equals(";");
            if (depth <= 0 && inBlock && (mark.equals(";") || mark.equals("}"))) {
                return OptionalInt.of(found.end());
            }
        }
        return OptionalInt.empty();
    }

    /** A misspelt command, which would otherwise wait for a semicolon. */
    private static boolean beginsNothing(String statement) {
        return CommandReader.read(statement, 0).isEmpty()
                && statement.matches("(?:[^$/\n]|/(?!\\*))*+")
                && Viable.prefixOf(statement)
                        .firstBadToken()
                        .filter(token -> token.getType() != Token.EOF && token.getTokenIndex() <= 1)
                        .isPresent();
    }
}

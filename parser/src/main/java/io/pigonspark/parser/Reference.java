package io.pigonspark.parser;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Verb;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A parameter's name in a script.
 *
 * @param stretch some of the script around it, which begins outside any string or comment
 */
public record Reference(Span place, Span stretch) {
    private static final Pattern PIG_LATIN = Pattern.compile("(?:[^'`;]++|'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*+`)*+");

    /** Whether it stands between quotes or backticks. */
    public boolean isQuoted() {
        String text = place.file().text();
        int start = statementStart();
        return CommandReader.read(text, start)
                .map(command -> command.words().stream()
                        .anyMatch(word ->
                                word.start(1) >= 0 && word.start(1) < place.start() && place.end() < word.end(1)))
                .orElseGet(() ->
                        !PIG_LATIN.matcher(text).region(start, place.start()).matches());
    }

    /** The command among whose words it stands, if any. */
    public Optional<Verb> command() {
        return CommandReader.read(place.file().text(), statementStart()).map(CommandReader.Read::verb);
    }

    /** A quote in an earlier command, as in {@code sh echo "it's"}, opens no string. */
    private int statementStart() {
        String text = place.file().text();
        int start = Boundaries.skipGap(text, stretch.start());
        while (start < place.start()) {
            Matcher latin = PIG_LATIN.matcher(text).region(start, place.start());
            int end = CommandReader.read(text, start)
                    .map(CommandReader.Read::end)
                    .orElseGet(() ->
                            latin.lookingAt() && text.startsWith(";", latin.end()) ? latin.end() + 1 : text.length());
            if (end > place.start()) {
                break;
            }
            start = Boundaries.skipGap(text, end);
        }
        return Math.min(start, place.start());
    }

    /** Whether it is a token by itself, and no part of a name, a position or a number. */
    public boolean standsAlone() {
        String text = " " + place.file().text() + " ";
        return (text.charAt(place.start()) + "" + text.charAt(place.end() + 1)).matches("[^\\w$.]{2}");
    }
}

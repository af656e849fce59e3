package io.pigonspark.parser;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Verb;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A parameter's name in a script.
 *
 * @param stretch some of the script around it, which begins outside any string or comment
 */
public record Reference(Span place, Span stretch) {
    private static final Pattern OUTSIDE_QUOTES = Pattern.compile("(?:[^'`]++|'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*+`)*+");
    private static final Pattern LAST_STATEMENT = Pattern.compile("[^;\n]*+\\z");

    /** Whether it stands between quotes or backticks. */
    public boolean isQuoted() {
        return !OUTSIDE_QUOTES
                .matcher(place.file().text())
                .region(stretch.start(), place.start())
                .matches();
    }

    /** The command among whose words it stands, if any. */
    public Optional<Verb> command() {
        String text = place.file().text();
        String line = text.substring(text.lastIndexOf('\n', place.start()) + 1, place.start());
        String begun = LAST_STATEMENT
                .matcher(line)
                .results()
                .findFirst()
                .orElseThrow()
                .group()
                .stripLeading();
        return CommandReader.read(begun, 0).map(CommandReader.Read::verb);
    }

    /** Whether it is a token by itself, and no part of a name, a position or a number. */
    public boolean standsAlone() {
        String text = " " + place.file().text() + " ";
        return (text.charAt(place.start()) + "" + text.charAt(place.end() + 1)).matches("[^\\w$.]{2}");
    }
}

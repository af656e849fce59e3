package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinParser;
import io.pigonspark.parser.syntax.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stretch of a script that an editor gives a colour. */
public record Lexeme(Kind kind, int start, int end) {
    /** What such a stretch can be. */
    public enum Kind {
        KEYWORD,
        STRING,
        NUMBER,
        COMMENT,
        PARAMETER,
        FUNCTION
    }

    private static final Pattern NEXT = Pattern.compile("(?<COMMENT>--.*|(?<!\\S)/\\*(?s:.*?)(?:\\*/|\\z))"
            + "|(?<STRING>'(?:[^'\\\\\n]++|\\\\.)*+'?|`[^`]*+`?)"
            + "|(?<PARAMETER>\\$\\{?\\w+}?|%(?i:declare|default)\\b)"
            + "|(?<NUMBER>\\d[\\w.]*+)"
            + "|(?<word>[\\w.]++)(?<call>(?=\\())?");

    private static final Set<String> KEYWORDS = IntStream.rangeClosed(1, PigLatinParser.VOCABULARY.getMaxTokenType())
            .mapToObj(PigLatinParser.VOCABULARY::getLiteralName)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());

    /** The text may break off anywhere. */
    public static List<Lexeme> allOf(String text) {
        List<Lexeme> lexemes = new ArrayList<>();
        for (Matcher found = NEXT.matcher(text); found.find(); ) {
            kind(found).ifPresent(kind -> lexemes.add(new Lexeme(kind, found.start(), found.end())));
        }
        return lexemes;
    }

    private static Optional<Kind> kind(Matcher found) {
        String word = found.group("word");
        if (word == null) {
            return Stream.of(Kind.COMMENT, Kind.STRING, Kind.PARAMETER, Kind.NUMBER)
                    .filter(kind -> found.group(kind.name()) != null)
                    .findFirst();
        }
        if (KEYWORDS.contains("'" + word.toUpperCase(Locale.ROOT) + "'")
                || Verb.spelt(word).isPresent()) {
            return Optional.of(Kind.KEYWORD);
        }
        return Optional.ofNullable(found.group("call")).map(call -> Kind.FUNCTION);
    }
}

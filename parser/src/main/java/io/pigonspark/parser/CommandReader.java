package io.pigonspark.parser;

import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a shell command: a verb, then words up to a semicolon or the end of the line. */
final class CommandReader {
    /** A verb is an ordinary alias or macro name where an assignment or a call follows. */
    private static final Pattern VERB = Pattern.compile("(\\\\?[a-zA-Z]++)(?![\\w:]|[ \t]*[=,(])");

    private static final Pattern WORD = Pattern.compile(
            "(?:[ \t]|/\\*(?=\\s)(?s:.*?)\\*/)*+(?!--(?![a-zA-Z]))(?:('(?:[^'\\\\\r\n]++|\\\\.)*+')(?![^\\s;])|([^\\s;]+))");

    /** SQL is one word, which runs over lines to its semicolon. */
    private static final Pattern SQL = Pattern.compile("\\s*+(?:((?!))|([^;]+))");

    private CommandReader() {}

    /** Each word is in group 1 if it is quoted, and otherwise in group 2. */
    record Read(Verb verb, int start, List<MatchResult> words, int end) {
        Statement.Command command(MappedText source) {
            return new Statement.Command(
                    source.span(start, end),
                    verb,
                    words.stream().map(word -> word(word, source)).toList());
        }

        /** Whether a further line would go on with it. */
        boolean isOpen(String text) {
            return verb == Verb.SQL && text.indexOf(';', end) < 0;
        }

        private Statement.Word word(MatchResult word, MappedText source) {
            int group = word.group(1) != null ? 1 : 2;
            Span span = source.span(word.start(group), word.end());
            return new Statement.Word(span, group == 2 ? word.group(2) : unquote(verb, word.group(1), span));
        }
    }

    static Optional<Read> read(String text, int start) {
        Matcher verb = VERB.matcher(text).region(start, text.length());
        if (!verb.lookingAt()) {
            return Optional.empty();
        }
        return Verb.spelt(verb.group(1)).map(found -> words(found, text, start, verb.end()));
    }

    private static Read words(Verb verb, String text, int start, int afterVerb) {
        List<MatchResult> words = new ArrayList<>();
        int end = afterVerb;
        for (Matcher word = (verb == Verb.SQL ? SQL : WORD).matcher(text);
                word.region(end, text.length()).lookingAt();
                end = word.end()) {
            // Only a program can be meant to get a `--flag`. Elsewhere it opens a comment, as it always does in Pig.
            if ((text.startsWith("--", word.start(2)) && verb != Verb.SH) || words.size() == mostWords(verb)) {
                break;
            }
            words.add(word.toMatchResult());
        }
        return new Read(verb, start, words, end);
    }

    /** What follows these on their line is the next statement. */
    private static int mostWords(Verb verb) {
        return verb == Verb.DUMP || verb == Verb.DESCRIBE ? 1 : Integer.MAX_VALUE;
    }

    private static String unquote(Verb verb, String quoted, Span span) {
        // Pig reads escapes in the arguments of sh alone, except for the Unicode ones, which it reads everywhere.
        String kept = verb == Verb.SH ? quoted : quoted.replaceAll("\\\\(?!u\\p{XDigit}{4})", "\\\\\\\\");
        return Quoting.unquote(kept, span);
    }
}

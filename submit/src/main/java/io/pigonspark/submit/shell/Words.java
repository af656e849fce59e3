package io.pigonspark.submit.shell;

import io.pigonspark.parser.Boundaries;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.submit.editing.Completion;
import java.util.List;
import java.util.function.Function;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine when a statement needs another line, and what the word at the cursor can become. */
final class Words implements Parser, org.jline.reader.Completer {
    private final Function<String, Completion> completer;
    private Completion last = new Completion(0, List.of());

    /** A line, seen as its one word before the cursor. */
    private record Line(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.codePointCount(0, word.length());
        }

        @Override
        public int rawWordLength() {
            return word.codePointCount(0, word.length());
        }

        @Override
        public int wordCursor() {
            return word.codePointCount(0, word.length());
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }
    }

    Words(Function<String, Completion> completer) {
        this.completer = completer;
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !Editor.isExit(line) && !Boundaries.isFinished(line)) {
            throw new EOFError(-1, cursor, "the statement goes on");
        }
        if (context != ParseContext.COMPLETE) {
            return new Line(line, cursor, "");
        }
        // JLine counts in code points.
        String before =
                line.substring(0, line.offsetByCodePoints(0, Math.min(cursor, line.codePointCount(0, line.length()))));
        last = completer.apply(before);
        return new Line(line, cursor, before.substring(last.start()));
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    @Override
    public void complete(LineReader editor, ParsedLine line, List<Candidate> candidates) {
        for (Completion.Choice choice : last.choices()) {
            String text = choice.text();
            String shown = choice.kind() == Completion.Kind.PATH ? text.replaceFirst(".*/(?=.)", "") : text;
            // A space follows only what nothing else can follow.
            candidates.add(new Candidate(
                    text,
                    Diagnosis.visible(shown),
                    null,
                    choice.detail().isEmpty() ? null : choice.detail(),
                    null,
                    null,
                    choice.kind() == Completion.Kind.KEYWORD));
        }
    }
}

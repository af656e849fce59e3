package io.pigonspark.submit.convert;

import io.pigonspark.parser.Lexeme;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.submit.convert.python.Listing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Carries a script's comments and blank lines over, each to the statement that it stands before or in. */
final class Comments {
    private final Map<List<Object>, Integer> reached = new HashMap<>();
    private final Map<SourceFile, List<Lexeme>> lexemes = new HashMap<>();

    /** What to write before a statement. One in a macro comes after those before the macro's call. */
    List<Consumer<Listing>> before(Span statement) {
        List<Consumer<Listing>> lines =
                new ArrayList<>(statement.macroCall() == null ? List.of() : before(statement.macroCall()));
        String text = statement.file().text();
        List<Object> place = Arrays.asList(statement.file(), statement.macroCall());
        int from = reached.getOrDefault(
                place, statement.macroCall() == null ? 0 : text.lastIndexOf('{', statement.start()) + 1);
        // A comment after the statement on its last line is about it.
        Matcher rest = Pattern.compile("[ \t;]*(--.*)?").matcher(text).region(statement.end(), text.length());
        int to = Math.max(from, rest.lookingAt() ? rest.end() : statement.end());
        reached.put(place, to);
        lines.addAll(between(statement.file(), from, to, statement.start()));
        return lines;
    }

    List<Consumer<Listing>> atEnd(SourceFile script) {
        int length = script.text().length();
        return between(script, reached.getOrDefault(Arrays.asList(script, null), 0), length, length);
    }

    /** Braces before the statement are those of a macro's definition, whose comments go where it is called. */
    private List<Consumer<Listing>> between(SourceFile file, int from, int to, int statement) {
        List<Consumer<Listing>> lines = new ArrayList<>();
        String text = file.text();
        int position = from;
        int depth = 0;
        for (Lexeme lexeme : lexemes.computeIfAbsent(file, unseen -> Lexeme.allOf(text))) {
            if (lexeme.start() < from || lexeme.start() >= to) {
                continue;
            }
            String gap = text.substring(position, lexeme.start());
            depth +=
                    position >= statement ? 0 : StringUtils.countMatches(gap, '{') - StringUtils.countMatches(gap, '}');
            boolean isOutside = depth <= 0 || lexeme.start() >= statement;
            if (isOutside && position < statement && gap.matches("(?s).*\n\\s*\n.*")) {
                lines.add(Listing::gap);
            }
            if (isOutside && lexeme.kind() == Lexeme.Kind.COMMENT) {
                String comment = Secrets.masked(text.substring(lexeme.start(), lexeme.end()))
                        .replaceAll("^-+|^/\\*+|\\*+/$", "")
                        .replaceAll("(?m)^[ \t]*\\*", "")
                        .strip();
                lines.add(listing -> listing.comment(comment));
            }
            position = lexeme.end();
        }
        return lines;
    }
}

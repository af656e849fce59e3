package io.pigonspark.submit.editing;

import io.pigonspark.parser.Boundaries;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.submit.script.Help;
import io.pigonspark.submit.script.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What can stand where a text breaks off.
 *
 * @param start where the part begins that a choice replaces
 */
public record Completion(int start, List<Choice> choices) {

    /** What a choice is. */
    public enum Kind {
        FIELD,
        ALIAS,
        PARAMETER,
        PATH,
        KEYWORD,
        FUNCTION
    }

    /** The detail is a field's type. */
    public record Choice(String text, Kind kind, String detail) {}

    /** Nothing in the text is run. */
    public static Completion of(Workspace workspace, String text) {
        int start = Boundaries.startOfLast(text);
        Draft draft = new Draft(workspace);
        draft.read(text.substring(0, start));
        return new Completer(workspace, draft, text.substring(start)).complete(start);
    }

    /** A line on the alias or the function at a place of a text. */
    public static Optional<String> explain(Workspace workspace, String text, int position) {
        Draft draft = new Draft(workspace);
        draft.read(text.substring(0, position));
        return Pattern.compile("[a-zA-Z]\\w*")
                .matcher(text)
                .results()
                .filter(word -> word.start() <= position && position <= word.end())
                .map(word -> word.group())
                .findFirst()
                .flatMap(word -> draft.schemaOf(word)
                        .map(schema -> SchemaText.describe(word, schema))
                        .or(() -> Help.onFunction(word)));
    }
}

package io.pigonspark.submit.assess;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Outline;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Term;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/** Follows what is unknown about each alias, so that a fault which a run might not have is not called one. */
final class Doubts {
    private static final Pattern WORD = Pattern.compile("\\w+|@|^=>");

    private final Map<String, Level> aliases = new HashMap<>();
    private Level current = Level.NONE;
    private boolean declaresFields;

    /** From the least doubt to the most. */
    enum Level {
        NONE,
        /** The script declares no fields, but a schema file beside the data may. */
        SCHEMA_FILE,
        TYPES,
        FIELDS
    }

    /** A statement has the doubts of each alias that it names, at a word other than the first. */
    void begin(Statement statement, String text) {
        declaresFields = Outline.of(statement, Operator.Load.class).stream()
                .allMatch(load -> !load.schema().isEmpty());
        current = WORD.matcher(text)
                .results()
                .skip(statement instanceof Statement.Assign ? 1 : 0)
                .map(word -> aliases.getOrDefault(word.group(), Level.NONE))
                .max(Comparator.naturalOrder())
                .orElse(Level.NONE);
    }

    /** For a doubt that arises in this statement. A LOAD's own schema leaves only the types in doubt. */
    void raise(Level level) {
        Level left = !declaresFields || level == Level.TYPES ? level : level == Level.FIELDS ? Level.TYPES : Level.NONE;
        current = ObjectUtils.max(current, left);
    }

    void doubtAll() {
        current = Level.FIELDS;
    }

    void end(Statement statement) {
        // A function names its own result, and the fields that FLATTEN takes from it.
        boolean takesNames = current == Level.TYPES
                && Outline.of(statement, Operator.Foreach.class).stream()
                        .flatMap(foreach -> foreach.items().stream())
                        .anyMatch(item -> item.schema().isEmpty()
                                && (item.flatten()
                                        || !(item.term() instanceof Term.Name
                                                || item.term() instanceof Term.Position)));
        Stream.concat(
                        Outline.assigned(statement).stream(),
                        Stream.of("@").filter(last -> !Outline.of(statement).isEmpty()))
                .forEach(alias -> aliases.put(alias, takesNames ? Level.FIELDS : current));
    }

    Level level() {
        return current;
    }

    /** Whether a fault in this statement could be gone once the code and the data are seen. */
    boolean mayExplain(ScriptError error) {
        Span span = error.span();
        return switch (error.code()) {
            case TYPE, SCHEMA -> current != Level.NONE;
            case UNKNOWN_FIELD -> current == Level.TYPES ? span == null || isInsideValue(span) : current != Level.NONE;
            default -> false;
        };
    }

    /** A field of a tuple or of a bag, as in {@code t.x} or in a nested block. */
    private static boolean isInsideValue(Span span) {
        String before = span.file().text().substring(0, span.start());
        return before.matches("(?s).*\\.(\\([^()]*)?") || before.lastIndexOf('{') > before.lastIndexOf('}');
    }
}

package io.pigonspark;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.ErrorRenderer;
import java.util.Map;
import java.util.List;

/** A fault in some Pig Latin, in its data or in its surroundings. The message is what the command line would print. */
public final class PigException extends RuntimeException {
    /** What had been done before. */
    private final transient Summary summary;

    PigException(String message, Summary summary) {
        super(message.stripTrailing());
        this.summary = summary;
    }

    /** @hidden */
    public PigException(ScriptError error) {
        this(ErrorRenderer.render("error", error), new Summary(List.of(), Map.of()));
    }

    /** {@return what the statements had stored and read, for one STORE that fails stops no other} */
    public Summary summary() {
        return summary;
    }
}

package io.pigonspark.submit.script;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.session.Cancellation;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * Some statements for a {@link Workspace}.
 *
 * @param parameters values for this input alone, which stay text
 * @param mayReplace the outputs that its STOREs may replace
 */
public record Input(
        SourceFile text,
        Manner manner,
        Map<String, String> parameters,
        Display display,
        Cancellation cancellation,
        Predicate<Path> mayReplace) {
    /** When faults are raised, and when STOREs run. */
    public enum Manner {
        /** As on the command line. */
        SCRIPT,
        /** A fault is raised at its statement. The STOREs run together. */
        BLOCK,
        /** The same, but each STORE runs at once. */
        LINES
    }

    public Input(
            SourceFile text,
            Manner manner,
            Map<String, String> parameters,
            Display display,
            Cancellation cancellation) {
        this(text, manner, parameters, display, cancellation, output -> false);
    }
}

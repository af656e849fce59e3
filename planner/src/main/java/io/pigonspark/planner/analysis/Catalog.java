package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Source;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions and loaders that an engine offers. Each method throws a {@code ScriptError} for one that it lacks. */
public interface Catalog {
    /** What the full name of a built-in begins with. */
    String BUILT_IN = "org.apache.pig.builtin.";

    PigFunction function(FunctionSpec spec);

    /** A property, as -D or SET has given it so far. */
    Optional<String> setting(String key);

    /** What a LOAD reads; with no loader named, the default one's. */
    Source source(Location location, @Nullable FunctionSpec loader);

    static String shortName(FunctionSpec spec) {
        return spec.name().startsWith(BUILT_IN) ? spec.name().substring(BUILT_IN.length()) : spec.name();
    }

    /** A function, which checks its arguments and says what a call means. */
    interface PigFunction {
        Named bind(Origin origin, Span call, List<Named> arguments);
    }
}

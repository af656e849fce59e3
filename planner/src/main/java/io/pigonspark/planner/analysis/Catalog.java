package io.pigonspark.planner.analysis;

import io.pigonspark.parser.syntax.FunctionSpec;
import java.util.List;
import io.pigonspark.parser.syntax.Location;
import org.jspecify.annotations.Nullable;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.parser.source.Span;
/** The functions and loaders that an engine offers. Each method throws a {@code ScriptError} for one that it lacks. */
public interface Catalog {
    PigFunction function(FunctionSpec spec);

    /** What a LOAD reads; with no loader named, the default one's. */
    Source source(Location location, @Nullable FunctionSpec loader);

    /** A function, which checks its arguments and says what a call means. */
    interface PigFunction {
        Named bind(Origin origin, Span call, List<Named> arguments);
    }
}

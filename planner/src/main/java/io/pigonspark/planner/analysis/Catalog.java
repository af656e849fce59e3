package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Program;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Schema;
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

    /** What a LOAD reads; with no loader named, the default one's. {@code declared} is its AS clause, or open. */
    Source source(Location location, @Nullable FunctionSpec loader, Schema declared);

    /** What a MAPREDUCE reads, once its job has run on the rows of {@code input}. */
    Source afterJob(Operator.Native job, Relation input, @Nullable FunctionSpec storer, Source output);

    /** What a STREAM runs. */
    Program program(Span span, StreamCommand command);

    /** The class of a PARTITION BY clause. */
    Expression.Implementation partitioner(Span span, String className);

    /** A Java method that INVOKE names. Without a class, it is a method of the first argument. */
    PigFunction method(Span span, @Nullable String className, String method);

    static String shortName(FunctionSpec spec) {
        return spec.name().startsWith(BUILT_IN) ? spec.name().substring(BUILT_IN.length()) : spec.name();
    }

    /** A function, which checks its arguments and says what a call means. */
    interface PigFunction {
        Named bind(Origin origin, Span call, List<Named> arguments);

        /** Whether a call with no arguments is given all fields of the row. */
        default boolean defaultsToRow() {
            return false;
        }
    }
}

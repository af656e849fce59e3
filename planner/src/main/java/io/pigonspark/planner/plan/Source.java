package io.pigonspark.planner.plan;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import java.util.Optional;

/** What a LOAD reads, as its loader sees it. */
public interface Source {
    /** The path as the script writes it. */
    String location();

    /** How the loader's untyped fields are held. */
    Untyped untyped();

    /** The schema that is stored with the data, if any. */
    Optional<Schema> storedSchema();

    /** A source that may skip rows on which a condition over its columns does not hold, if this one can do that. */
    default Optional<Source> narrowed(Expression condition) {
        return Optional.empty();
    }
}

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
}

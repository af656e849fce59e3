package io.pigonspark.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.plan.Relation;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an alias means. Pig checks only the relations that are used, so a faulty one is bound to its error until then. */
public final class Binding {
    private final @Nullable Relation relation;
    private final @Nullable ScriptError error;
    private final Map<String, Named> nested;

    Binding(Relation relation, Map<String, Named> nested) {
        this.relation = relation;
        this.error = null;
        this.nested = nested;
    }

    Binding(ScriptError error) {
        this.relation = null;
        this.error = error;
        this.nested = Map.of();
    }

    public Optional<ScriptError> error() {
        return Optional.ofNullable(error);
    }

    Relation use() {
        if (error != null) {
            throw error;
        }
        return requireNonNull(relation);
    }

    /** The aliases in the block of its FOREACH. */
    Map<String, Named> nested() {
        return nested;
    }
}

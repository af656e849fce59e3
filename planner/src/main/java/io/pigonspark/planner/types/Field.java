package io.pigonspark.planner.types;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One declared field of a row or tuple. */
public record Field(@Nullable String name, Type type) implements Serializable {
    public Field prefixed(@Nullable String prefix) {
        // Pig prints a missing prefix as the word null.
        return name == null ? this : new Field(prefix + "::" + name, type);
    }
}

package io.pigonspark.planner.types;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One declared field of a row or tuple.
 *
 * @param presumed what Pig takes it for until it has checked types: a SUM for a double, and {@code a * b} for the type of
 *     {@code a}. It decides only whether a later AS casts, and is no part of a field's equality.
 */
public record Field(@Nullable String name, Type type, Kind presumed) implements Serializable {
    public Field(@Nullable String name, Type type) {
        this(name, type, type.kind());
    }

    public Field prefixed(@Nullable String prefix) {
        // Pig prints a missing prefix as the word null.
        return name == null ? this : new Field(prefix + "::" + name, type, presumed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field field && Objects.equals(name, field.name) && type.equals(field.type);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type);
    }
}

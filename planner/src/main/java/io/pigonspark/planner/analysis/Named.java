package io.pigonspark.planner.analysis;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * An expression with the name that Pig gives its result.
 *
 * @param spread whether this is an open tuple that stands for its values, as {@code *} does without a schema
 */
public record Named(Expression value, @Nullable String name, boolean spread) {
    public Named(Expression value, @Nullable String name) {
        this(value, name, false);
    }

    public Named(Expression value) {
        this(value, null);
    }

    public Type type() {
        return value.type();
    }

    public Field field() {
        return new Field(name, type());
    }
}

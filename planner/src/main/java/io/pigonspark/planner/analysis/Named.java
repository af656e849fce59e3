package io.pigonspark.planner.analysis;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * An expression with the name that Pig gives its result.
 *
 * @param spread whether this is an open tuple that stands for its values, as {@code *} does without a schema
 * @param presumed as for a {@link Field}
 */
public record Named(Expression value, @Nullable String name, boolean spread, Kind presumed) {
    public Named(Expression value, @Nullable String name, boolean spread) {
        this(value, name, spread, value.type().kind());
    }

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
        return new Field(name, type(), presumed);
    }

    public Named presuming(Kind kind) {
        return new Named(value, name, spread, kind);
    }

    /** The value as an operation takes it. */
    Expression settled() {
        return value.castTo(Loose.settled(type()));
    }
}

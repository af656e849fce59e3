package io.pigonspark.spark.value;

import org.jspecify.annotations.Nullable;

/** A function of one internal value, which is not null. */
public interface ValueFunction {
    @Nullable
    Object apply(Object value);

    default @Nullable Object applyOrNull(@Nullable Object value) {
        return value == null ? null : apply(value);
    }
}

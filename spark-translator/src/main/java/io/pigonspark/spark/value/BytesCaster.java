package io.pigonspark.spark.value;

import io.pigonspark.planner.types.Type;
import java.io.Serializable;

/** The caster of a loader of the user's. */
public interface BytesCaster extends Serializable {
    /** The cast of its bytes to a type, for use in the calling task. */
    ValueFunction to(Type type);
}

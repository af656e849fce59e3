package io.pigonspark.planner.types;

import java.io.Serializable;

/** A declared type, which DESCRIBE prints and Pig's rules use, together with the way its values are held. */
public sealed interface Type extends Serializable permits ScalarType, Loose, Bytearray, TupleType, BagType, MapType {
    Kind kind();

    /** This type without names and declarations. Two types with one representation hold their values alike. */
    Type representation();

    /** The type that the values really have, where that is known. */
    default Type actual() {
        return this instanceof Untyped.Known known ? known.type() : this;
    }
}

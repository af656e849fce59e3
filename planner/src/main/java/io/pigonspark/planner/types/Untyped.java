package io.pigonspark.planner.types;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/** {@code bytearray}, Pig's word for "unknown", in each of the forms that its values can take. */
public sealed interface Untyped extends Bytearray {
    Untyped DYNAMIC = new Dynamic();
    Untyped NULL = new Null();
    Untyped TEXT = new LoaderBytes(Caster.TEXT);

    /** Bytes as they were read, which a cast hands to their loader's caster. */
    record LoaderBytes(Caster caster) implements Untyped {}

    /** Values of one type that Pig does not declare, such as the chararrays from STRSPLIT. */
    record Known(Type type) implements Untyped {
        @Override
        public Type representation() {
            return type.representation();
        }
    }

    /** Values that each carry their own type. */
    record Dynamic() implements Untyped {}

    /** Dynamic values, of which those that are bytes go to a caster of the user's when they are cast. */
    record Foreign(Serializable caster) implements Untyped {
        @Override
        public Type representation() {
            return DYNAMIC;
        }

        @Override
        public Type actual() {
            return DYNAMIC;
        }
    }

    /** The constant null, which fits any type. */
    record Null() implements Untyped {}

    /** How a loader turns its bytes into typed values. */
    enum Caster {
        /** PigStorage's. */
        TEXT,
        /** TextLoader's, which gives chararrays and fails on every other type. */
        LINES
    }

    /** Values of this type, once their declaration is lost. */
    static Untyped of(Type type) {
        return type instanceof Untyped untyped ? untyped : type instanceof Loose ? DYNAMIC : new Known(type);
    }

    /** The narrowest form that holds the values of all these types unchanged. */
    static Untyped holding(Collection<? extends Type> types) {
        List<? extends Type> present =
                types.stream().filter(type -> !type.equals(NULL)).toList();
        return present.stream().map(Type::representation).distinct().count() == 1 ? of(present.get(0)) : DYNAMIC;
    }
}

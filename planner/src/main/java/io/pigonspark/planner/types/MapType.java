package io.pigonspark.planner.types;

import java.util.List;

/** A map from chararrays to values of one type. */
public record MapType(Type value) implements Type {
    /** The bag of keys and values that the map is held as. */
    public BagType entries() {
        return new BagType(Schema.of(List.of(new Field("key", ScalarType.CHARARRAY), new Field("value", value))));
    }

    @Override
    public Kind kind() {
        return Kind.MAP;
    }

    @Override
    public Type representation() {
        return new MapType(value.representation());
    }
}

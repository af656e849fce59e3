package io.pigonspark.planner.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A map from chararrays to values of one type.
 *
 * @param valueName the name that a looked-up value takes, which only a loader's schema gives
 */
public record MapType(Type value, @Nullable String valueName) implements Type {
    public MapType(Type value) {
        this(value, null);
    }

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

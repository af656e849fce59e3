package io.pigonspark.planner.types;

import org.jspecify.annotations.Nullable;

/**
 * A bag, whose members are held as the rows of a relation with its schema are.
 *
 * @param declaresTuple whether DESCRIBE prints an unknown schema as <code>{()}</code> and not as <code>{}</code>
 */
public record BagType(Schema schema, @Nullable String tupleName, boolean declaresTuple) implements Type {
    public BagType(Schema schema) {
        this(schema, null, true);
    }

    @Override
    public Kind kind() {
        return Kind.BAG;
    }

    @Override
    public Type representation() {
        return new BagType(schema.representation());
    }
}

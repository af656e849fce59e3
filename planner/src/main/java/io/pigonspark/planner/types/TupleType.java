package io.pigonspark.planner.types;

/** A tuple. */
public record TupleType(Schema schema) implements Type {
    public static TupleType open(Untyped element) {
        return new TupleType(Schema.open(element));
    }

    @Override
    public Kind kind() {
        return Kind.TUPLE;
    }

    @Override
    public Type representation() {
        return new TupleType(schema.representation());
    }
}

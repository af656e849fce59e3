package io.pigonspark.planner.types;

/** A declared type that the values need not have, as when CUBE puts 'unknown' into a column of ints. Each is dynamic. */
public record Loose(Type declared) implements Type {
    /** The members of a TOBAG of mixed types, which DESCRIBE prints as NULL. */
    public static final Loose MIXED = new Loose(Untyped.NULL);

    /** The type that an operation takes a value as. */
    public static Type settled(Type type) {
        return type.equals(MIXED) ? Untyped.DYNAMIC : type instanceof Loose loose ? loose.declared : type;
    }

    @Override
    public Kind kind() {
        return declared.kind();
    }

    @Override
    public Type representation() {
        return Untyped.DYNAMIC;
    }

    @Override
    public Type actual() {
        return Untyped.DYNAMIC;
    }
}

package io.pigonspark.planner.types;

/** The simple types, whose values are always what they are declared to be. */
public enum ScalarType implements Type {
    BOOLEAN(Kind.BOOLEAN),
    INT(Kind.INT),
    LONG(Kind.LONG),
    FLOAT(Kind.FLOAT),
    DOUBLE(Kind.DOUBLE),
    BIGINTEGER(Kind.BIGINTEGER),
    BIGDECIMAL(Kind.BIGDECIMAL),
    DATETIME(Kind.DATETIME),
    CHARARRAY(Kind.CHARARRAY);

    private final Kind kind;

    ScalarType(Kind kind) {
        this.kind = kind;
    }

    public static ScalarType of(Kind kind) {
        return valueOf(kind.name());
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public Type representation() {
        return this;
    }
}

package io.pigonspark.planner.types;

import java.util.stream.Collectors;

/** Prints schemas and types as DESCRIBE does. */
public final class SchemaText {
    private SchemaText() {}

    public static String describe(String alias, Schema schema) {
        return schema.isOpen() ? "Schema for " + alias + " unknown." : alias + ": {" + fields(schema) + "}";
    }

    public static String of(Type type) {
        if (type instanceof TupleType tuple) {
            return "(" + fields(tuple.schema()) + ")";
        }
        if (type instanceof BagType bag) {
            return bag.declaresTuple()
                    ? "{" + field(new Field(bag.tupleName(), new TupleType(bag.schema()))) + "}"
                    : "{}";
        }
        if (type instanceof MapType map) {
            return "map[" + (map.value() instanceof Untyped ? "" : field(new Field(map.valueName(), map.value())))
                    + "]";
        }
        return type.equals(Loose.MIXED) ? "NULL" : type.kind().toString();
    }

    private static String fields(Schema schema) {
        return schema.fields().stream().map(SchemaText::field).collect(Collectors.joining(","));
    }

    private static String field(Field field) {
        return (field.name() == null ? "" : field.name() + ": ") + of(field.type());
    }
}

package io.pigonspark.conformance.generated;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A field or an expression, with its type.
 *
 * @param members the fields of a tuple or of a bag's tuples, or a map's value
 * @param plain whether it has only its kind's plain values, whose sums are exact and whose equals print alike; a plain bag is never null
 */
record Value(String text, Kind kind, List<Value> members, boolean plain) {
    static Value computed(String text, Kind kind) {
        return new Value(text, kind, List.of(), false);
    }

    Value as(String other) {
        return new Value(other, kind, members, plain);
    }

    boolean isScalar() {
        return Kind.SCALARS.contains(kind);
    }

    boolean isKey() {
        return isScalar() && (plain || !kind.hasTwins());
    }

    String declaration() {
        return kind == Kind.BYTEARRAY ? text : text + ":" + type();
    }

    String type() {
        String fields = members.stream().map(Value::declaration).collect(Collectors.joining(", "));
        return switch (kind) {
            case TUPLE -> "tuple(" + fields + ")";
            case BAG -> "bag{t:(" + fields + ")}";
            case MAP ->
                "map["
                        + (members.get(0).kind == Kind.BYTEARRAY
                                ? ""
                                : members.get(0).type()) + "]";
            default -> kind.keyword();
        };
    }

    static String asClause(List<Value> fields) {
        return fields.stream().map(Value::declaration).collect(Collectors.joining(", ", " AS (", ")"));
    }

    static String list(List<Value> values) {
        return values.stream().map(Value::text).collect(Collectors.joining(", "));
    }
}

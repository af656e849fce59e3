package io.pigonspark.conformance.generated;

import java.util.List;

/**
 * An alias of a generated script.
 *
 * @param rows a guess at its size, which keeps products small
 * @param sorted whether Pig defines the order of its rows
 */
record Relation(String alias, List<Value> fields, int rows, boolean sorted) {
    List<Value> keys() {
        return fields.stream().filter(Value::isKey).toList();
    }

    List<Value> qualifiedFields() {
        return fields.stream()
                .map(field -> field.as(alias + "::" + field.text()))
                .toList();
    }
}

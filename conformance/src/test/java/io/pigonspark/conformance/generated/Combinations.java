package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes the operators that take two relations. */
final class Combinations {
    private static final int MOST_ROWS = 600;

    private final Dice dice;
    private final Script script;

    Combinations(Dice dice, Script script) {
        this.dice = dice;
        this.script = script;
    }

    private record Keys(List<Value> merged, String left, String right) {}

    /** Often a relation that the script has used already, so that plans are graphs. */
    private Relation partner(Relation left) {
        Relation other = dice.pick(script.relations());
        return other.equals(left) || other.rows() * left.rows() > MOST_ROWS || dice.percent(40) ? script.load() : other;
    }

    private Keys keys(Relation left, Relation right) {
        List<Value> lefts = new ArrayList<>();
        List<Value> rights = new ArrayList<>();
        List<Value> merged = new ArrayList<>();
        for (int count = dice.percent(25) ? 2 : 1; count > 0; count--) {
            List<Value> shared = left.keys().stream()
                    .filter(key -> right.keys().stream().anyMatch(other -> other.kind() == key.kind()))
                    .toList();
            Kind kind = shared.isEmpty() ? Kind.INT : dice.pick(shared).kind();
            Value key = key(left, kind);
            Value other =
                    kind == Kind.INT && dice.percent(25) ? script.over(right).key(Kind.LONG) : key(right, kind);
            lefts.add(key);
            rights.add(other);
            merged.add(new Value("key", other.kind(), List.of(), key.plain() && other.plain()));
        }
        return new Keys(merged, " BY (" + Value.list(lefts) + ")", " BY (" + Value.list(rights) + ")");
    }

    private Value key(Relation relation, Kind kind) {
        return kind.hasTwins() || kind == Kind.BYTEARRAY
                ? script.over(relation)
                        .field(value -> value.kind() == kind && value.isKey())
                        .orElseThrow()
                : script.over(relation).key(kind);
    }

    Relation join(Relation left) {
        Relation right = partner(left);
        Keys keys = keys(left, right);
        String side = dice.pick("", "", " LEFT", " LEFT OUTER", " RIGHT", " FULL");
        String hint = dice.pick(
                "",
                "",
                " PARALLEL 3",
                " USING 'skewed'",
                side.isEmpty() || side.contains("LEFT") ? " USING 'replicated'" : "");
        return script.assign(
                "JOIN " + left.alias() + keys.left() + side + ", " + right.alias() + keys.right() + hint,
                sideBySide(left, right),
                Math.max(left.rows(), left.rows() * right.rows() / 4));
    }

    Relation joinOfThree(Relation first) {
        List<Relation> inputs = List.of(first, script.load(), script.load());
        return script.assign(
                "JOIN "
                        + String.join(
                                ", ",
                                inputs.stream()
                                        .map(input -> input.alias() + " BY "
                                                + key(input, Kind.INT).text())
                                        .toList()),
                inputs.stream()
                        .flatMap(input -> input.qualifiedFields().stream())
                        .toList(),
                4 * first.rows());
    }

    Relation cross(Relation left) {
        Relation right = partner(left);
        return script.assign(
                "CROSS " + left.alias() + ", " + right.alias(), sideBySide(left, right), left.rows() * right.rows());
    }

    private static List<Value> sideBySide(Relation left, Relation right) {
        return Stream.concat(left.qualifiedFields().stream(), right.qualifiedFields().stream())
                .toList();
    }

    Relation cogroup(Relation left) {
        Relation right = partner(left);
        Keys keys = keys(left, right);
        return script.assign(
                "COGROUP " + left.alias() + keys.left() + dice.pick("", "", "", " INNER") + ", " + right.alias()
                        + keys.right(),
                List.of(groupKey(keys.merged()), bagOf(left), bagOf(right)),
                left.rows() + right.rows());
    }

    static Value groupKey(List<Value> keys) {
        return keys.size() == 1 ? keys.get(0).as("group") : new Value("group", Kind.TUPLE, keys, false);
    }

    static Value bagOf(Relation relation) {
        return new Value(relation.alias(), Kind.BAG, relation.fields(), true);
    }

    Relation union(Relation left) {
        Relation source = partner(left);
        List<Value> scalars =
                dice.some(left.fields().stream().filter(Value::isScalar).toList(), 4);
        if (scalars.isEmpty()) {
            return left;
        }
        List<Value> lefts = new ArrayList<>();
        List<Value> rights = new ArrayList<>();
        List<Value> merged = new ArrayList<>();
        for (Value field : scalars) {
            Kind kind =
                    switch (field.kind()) {
                        case INT -> dice.pick(List.of(Kind.INT, Kind.LONG, Kind.DOUBLE));
                        case FLOAT -> dice.pick(List.of(Kind.FLOAT, Kind.DOUBLE));
                        case BYTEARRAY -> dice.pick(List.of(Kind.INT, Kind.CHARARRAY));
                        default -> field.kind();
                    };
            String name = dice.name("f");
            lefts.add(field.as(field.text() + " AS " + name));
            rights.add(field.as(script.over(source).key(kind).text() + " AS " + name));
            merged.add(Value.computed(name, kind));
        }
        boolean byName = dice.percent(40);
        List<String> inputs = List.of(dice.name("r"), dice.name("r"));
        script.say(inputs.get(0) + " = FOREACH " + left.alias() + " GENERATE " + Value.list(lefts));
        script.say(inputs.get(1) + " = FOREACH " + source.alias() + " GENERATE "
                + Value.list(byName ? dice.some(rights, 4) : rights));
        return script.assign(
                "UNION " + (byName ? "ONSCHEMA " : "") + String.join(", ", inputs),
                merged,
                left.rows() + source.rows());
    }
}

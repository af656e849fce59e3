package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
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
                dice.ownCode(50) ? ByText.CLAUSE : " PARALLEL 3",
                " USING 'skewed'",
                side.contains("FULL") ? "" : " USING 'bloom'",
                side.isEmpty() || side.contains("LEFT") ? " USING 'replicated'" : "");
        return script.assign(
                "JOIN " + left.alias() + keys.left() + side + ", " + right.alias() + keys.right() + hint,
                sideBySide(left, right),
                Math.max(left.rows(), left.rows() * right.rows() / 4));
    }

    Relation merge(Relation left) {
        return new Merges(dice, script).any(left, partner(left));
    }

    private String byIntegers(List<Relation> inputs, String... suffixes) {
        return inputs.stream()
                .map(input -> input.alias() + " BY " + key(input, Kind.INT).text() + dice.pick(suffixes))
                .collect(Collectors.joining(", "));
    }

    Relation cogroupOfThree(Relation first) {
        List<Relation> inputs = List.of(first, script.load(), script.load());
        boolean all = dice.percent(20);
        return script.assign(
                "COGROUP "
                        + (all
                                ? inputs.stream()
                                        .map(input -> input.alias() + " ALL")
                                        .collect(Collectors.joining(", "))
                                : byIntegers(inputs, "", "", " OUTER", " INNER")),
                Stream.concat(
                                Stream.of(Value.computed("group", all ? Kind.CHARARRAY : Kind.INT)),
                                inputs.stream().map(Combinations::bagOf))
                        .toList(),
                2 * first.rows());
    }

    Relation joinOfThree(Relation first) {
        List<Relation> inputs = List.of(first, script.load(), script.load());
        return script.assign(
                "JOIN " + byIntegers(inputs, "") + dice.pick("", " USING 'replicated'"),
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

    static List<Value> sideBySide(Relation left, Relation right) {
        return Stream.concat(left.qualifiedFields().stream(), right.qualifiedFields().stream())
                .toList();
    }

    Relation cogroup(Relation left) {
        Relation right = partner(left);
        Keys keys = keys(left, right);
        return script.assign(
                "COGROUP " + left.alias() + keys.left() + dice.pick("", "", "", " INNER") + ", " + right.alias()
                        + keys.right() + (dice.ownCode(20) ? ByText.CLAUSE : ""),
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
            Kind kind = switch (field.kind()) {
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

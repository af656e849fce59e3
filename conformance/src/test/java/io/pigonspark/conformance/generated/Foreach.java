package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes one FOREACH, with a nested block if it works on bags. Each item has a line, so that shrinking can drop it. */
final class Foreach {
    private final Dice dice;
    private final Expressions row;
    private final List<String> block = new ArrayList<>();
    private final List<String> items = new ArrayList<>();
    private final List<Value> fields = new ArrayList<>();
    private int flattenedBags;

    Foreach(Dice dice, List<Value> inReach) {
        this.dice = dice;
        row = new Expressions(dice, inReach);
        add(inReach.get(0));
        for (int more = dice.between(2, 5); more > 0; more--) {
            row.field(value -> value.kind() == Kind.BAG && !value.text().matches(".*[.#].*") && dice.percent(80))
                    .ifPresentOrElse(this::useBag, this::useRow);
        }
    }

    /** Adds items of unknown type, for a relation that is only stored. */
    void addLooseItems() {
        for (int more = dice.between(0, 2); more > 0; more--) {
            items.add(row.loose() + dice.pick(" AS " + dice.name("f"), " AS " + dice.name("f"), ""));
        }
        if (dice.percent(20)) {
            row.field(value -> value.kind() == Kind.TUPLE || flattenedBags == 0)
                    .ifPresent(value -> items.add("FLATTEN(" + value.text() + ")"));
        }
    }

    List<Value> fields() {
        return fields;
    }

    int flattenedBags() {
        return flattenedBags;
    }

    String over(String input) {
        String generate = "GENERATE " + String.join("\n    , ", items) + "\n    ";
        return "FOREACH " + input
                + (block.isEmpty()
                        ? " " + generate
                        : " {\n  " + String.join("\n  ", block) + "\n  " + generate + "; }");
    }

    private void add(Value value) {
        Value field = value.as(dice.name("f"));
        items.add(value.text() + " AS " + field.text());
        fields.add(field);
    }

    private void addOrFlatten(Value given) {
        Value value = dice.ownCode(25)
                ? new Value("Same(" + given.text() + ")", given.kind(), given.members(), given.plain())
                : given;
        if (value.isScalar() || dice.percent(50) || flattenedBags == 2) {
            add(value);
            return;
        }
        List<Value> members = new ArrayList<>(value.members());
        if (value.kind() == Kind.MAP) {
            members.add(0, Value.computed("key", Kind.CHARARRAY));
        }
        boolean typed = dice.percent(25) && members.stream().allMatch(Value::isScalar);
        members.replaceAll(member -> typed ? retyped(member) : member.as(dice.name("f")));
        String flattened = value.kind() == Kind.BAG && dice.percent(15)
                ? "(%1$s IS NOT NULL AND NOT IsEmpty(%1$s) ? %1$s : null)".formatted(value.text())
                : value.text();
        items.add(
                "FLATTEN(" + flattened + ")" + (typed ? Value.asClause(members) : " AS (" + Value.list(members) + ")"));
        fields.addAll(members);
        flattenedBags += value.kind() == Kind.TUPLE ? 0 : 1;
    }

    private void useRow() {
        switch (dice.between(0, 14)) {
            case 7 -> addPieces();
            case 0, 1, 2 -> addOrFlatten(row.field(value -> true).orElseThrow());
            case 3 -> addOrFlatten(row.structure());
            case 4 -> addNamedInBlock(row.scalar());
            case 5, 6 ->
                addWithType(
                        row.field(value -> value.isScalar() && dice.percent(30)).orElseGet(row::scalar));
            default -> add(row.scalar());
        }
    }

    private void addNamedInBlock(Value value) {
        Value name = value.as(dice.name("n"));
        block.add(name.text() + " = " + value.text() + ";");
        add(name);
        if (dice.percent(50)) {
            add(new Expressions(dice, List.of(name)).scalar(name.kind()));
        }
    }

    private void addWithType(Value value) {
        Value field = retyped(value);
        items.add(value.text() + " AS " + field.declaration());
        fields.add(field);
    }

    /** A field for an AS clause, which may cast the value. */
    private Value retyped(Value value) {
        boolean converts = Kind.NUMBERS.subList(0, 4).contains(value.kind()) || value.kind() == Kind.BYTEARRAY;
        return Value.computed(
                dice.name("f"),
                converts && dice.percent(60)
                        ? dice.pick(List.of(Kind.INT, Kind.LONG, Kind.DOUBLE, Kind.CHARARRAY))
                        : value.kind());
    }

    /** Text that is cut into fields, whose types only the AS clause gives. */
    private void addPieces() {
        List<Value> pieces = List.of(
                Value.computed(dice.name("f"), Kind.CHARARRAY),
                Value.computed(dice.name("f"), dice.pick(List.of(Kind.CHARARRAY, Kind.INT, Kind.DOUBLE))));
        items.add("FLATTEN("
                + dice.pick(
                                "STRSPLIT(CONCAT(%s, '/1'), '/', 2)",
                                "REGEX_EXTRACT_ALL((%1$s IS NULL ? 'a1' : %1$s), '([^0-9]*)([0-9]*).*')")
                        .formatted(row.key(Kind.CHARARRAY).text())
                + ")" + Value.asClause(pieces));
        fields.addAll(pieces);
    }

    private void useBag(Value whole) {
        Value bag = whole;
        while (dice.percent(35)) {
            bag = nested(bag);
        }
        Value member = dice.pick(members(bag));
        String column = bag.text() + "." + member.text();
        if (dice.ownCode(40)) {
            add(Value.computed(
                    dice.pick("Staged(%s)", "Staged(%s)", "Batched(%s)", "SIZE(Shown(%s))")
                            .formatted(dice.pick(column, bag.text())),
                    Kind.LONG));
            return;
        }
        switch (dice.between(0, member.isKey() ? 10 : 9)) {
            case 10 -> addInOrder(bag, member);
            case 0 -> addOrFlatten(bag);
            case 1 -> addOrFlatten(new Value(column, Kind.BAG, List.of(member), false));
            case 2 ->
                add(Value.computed(
                        (bag.plain() || !bag.equals(whole)
                                        ? dice.pick("COUNT", "COUNT_STAR")
                                        : dice.pick("COUNT", "SIZE"))
                                + "(" + bag.text() + ")",
                        Kind.LONG));
            case 3 ->
                add(Value.computed(
                        "(%1$s IS NULL OR IsEmpty(%1$s) ? -1L : COUNT(%2$s))".formatted(bag.text(), column),
                        Kind.LONG));
            case 4 -> addWithType(aggregate(column, member));
            case 5 ->
                add(new Expressions(
                                dice,
                                List.of(aggregate(column, member), Value.computed("COUNT(" + column + ")", Kind.LONG)))
                        .scalar());
            default -> add(aggregate(column, member));
        }
    }

    /** Functions that show the order of a bag, or that take two. */
    private void addInOrder(Value bag, Value member) {
        String values = project(bag, List.of(member)).text();
        String sorted = assign("ORDER " + values + " BY $0" + dice.pick("", " DESC"), List.of(member))
                .text();
        add(Value.computed(
                dice.pick(
                                "BagToString(%s, '-')",
                                "BagToString(%s)",
                                "(chararray)SIZE(BagToTuple(%s))",
                                "(chararray)COUNT_STAR(TOP(2, 0, %s))",
                                "(chararray)SIZE(SUBTRACT(%s, %s))")
                        .formatted(sorted, values),
                Kind.CHARARRAY));
    }

    private Value aggregate(String column, Value member) {
        Kind kind = member.kind();
        boolean untyped = kind == Kind.BYTEARRAY;
        boolean summable = Kind.NUMBERS.contains(kind) ? member.isKey() : untyped && member.plain();
        if (summable && dice.percent(60)) {
            boolean big = kind == Kind.BIGINTEGER || kind == Kind.BIGDECIMAL;
            return dice.percent(35) && (kind != Kind.LONG || member.plain())
                    ? Value.computed("AVG(" + column + ")", big ? Kind.BIGDECIMAL : Kind.DOUBLE)
                    : Value.computed(
                            "SUM(" + column + ")",
                            big ? kind : kind == Kind.INT || kind == Kind.LONG ? Kind.LONG : Kind.DOUBLE);
        }
        if (summable || (member.isKey() && !untyped && kind != Kind.BOOLEAN)) {
            return new Value(
                    dice.pick("MIN", "MAX") + "(" + column + ")",
                    untyped ? Kind.DOUBLE : kind,
                    List.of(),
                    member.plain());
        }
        return Value.computed("COUNT(" + column + ")", Kind.LONG);
    }

    private static List<Value> members(Value bag) {
        return IntStream.range(0, bag.members().size())
                .mapToObj(i -> bag.members().get(i).as("$" + i))
                .toList();
    }

    private Value nested(Value bag) {
        List<Value> members = members(bag);
        Expressions member = new Expressions(dice, members);
        List<Value> keys = dice.some(members.stream().filter(Value::isKey).toList(), 2);
        return switch (dice.between(0, keys.isEmpty() ? 2 : block.isEmpty() ? 7 : 6)) {
            case 0, 1 -> assign("FILTER " + bag.text() + " BY " + member.condition(), members);
            case 2 -> {
                List<Value> made = List.of(dice.pick(members), member.scalar());
                boolean typed = dice.percent(30);
                Value second = typed ? retyped(made.get(1)) : made.get(1).as(dice.name("f"));
                yield assign(
                        "FOREACH " + bag.text() + " GENERATE " + made.get(0).text() + " AS " + dice.name("f") + ", "
                                + made.get(1).text() + " AS " + (typed ? second.declaration() : second.text()),
                        List.of(made.get(0), second));
            }
            case 3, 4 -> assign("DISTINCT " + project(bag, keys).text(), keys);
            case 5, 6 -> {
                Value sorted = assign("ORDER " + bag.text() + " BY " + directions(dice, keys), members);
                // Chance picks among rows that tie, so only their keys go on.
                yield project(assign("LIMIT " + sorted.text() + " " + dice.between(1, 3), members), keys);
            }
            default -> {
                Value left = project(bag, keys.subList(0, 1));
                Value right = assign("FILTER " + bag.text() + " BY " + member.condition(), members);
                List<Value> crossed = new ArrayList<>(left.members());
                crossed.addAll(members);
                yield assign("CROSS " + left.text() + ", " + right.text(), crossed);
            }
        };
    }

    private Value project(Value bag, List<Value> members) {
        return assign(bag.text() + ".(" + Value.list(members) + ")", members);
    }

    private Value assign(String operator, List<Value> members) {
        Value bag = new Value(dice.name("n"), Kind.BAG, members, false);
        block.add(bag.text() + " = " + operator + ";");
        return bag;
    }

    static String directions(Dice dice, List<Value> keys) {
        return keys.stream()
                .map(key -> key.text() + dice.pick("", " ASC", " DESC", " DESC"))
                .collect(Collectors.joining(", "));
    }
}

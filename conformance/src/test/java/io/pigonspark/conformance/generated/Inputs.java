package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes up schemas, and files that fit them only roughly. */
final class Inputs {
    private final Dice dice;

    Inputs(Dice dice) {
        this.dice = dice;
    }

    List<Value> schema() {
        List<Value> fields = new ArrayList<>(List.of(scalar(Kind.INT), scalar(Kind.CHARARRAY)));
        for (int more = dice.between(2, 5); more > 0; more--) {
            fields.add(dice.between(0, fields.size()), dice.percent(25) ? nested(1) : scalar(dice.pick(Kind.BY_USE)));
        }
        return fields;
    }

    List<Value> untyped() {
        return Stream.generate(() -> scalar(Kind.BYTEARRAY))
                .limit(dice.between(2, 4))
                .toList();
    }

    private Value scalar(Kind kind) {
        return new Value(dice.name("f"), kind, List.of(), dice.percent(50));
    }

    private Value nested(int depth) {
        Kind kind = dice.pick(List.of(Kind.TUPLE, Kind.BAG, Kind.BAG, Kind.MAP));
        List<Value> members = Stream.generate(
                        () -> depth > 0 && dice.percent(15) ? nested(depth - 1) : scalar(dice.pick(Kind.BY_USE)))
                .limit(kind == Kind.MAP ? 1 : dice.between(1, 3))
                .toList();
        return new Value(dice.name("f"), kind, members, false);
    }

    String file(List<Value> fields, int rows, String delimiter) {
        StringBuilder file = new StringBuilder();
        for (int row = 0; row < rows; row++) {
            List<String> texts = new ArrayList<>(fields.stream().map(this::text).toList());
            if (dice.percent(8)) {
                texts.subList(dice.between(0, texts.size() - 1), texts.size()).clear();
            } else if (dice.percent(5)) {
                texts.add("9");
            }
            file.append((String.join(delimiter, texts) + "\n").repeat(dice.percent(12) ? 2 : 1));
        }
        return file.toString();
    }

    private String text(Value field) {
        return dice.percent(12) ? "" : presentText(field);
    }

    private String presentText(Value field) {
        return switch (field.kind()) {
            case TUPLE -> tuple(field);
            case BAG ->
                Stream.generate(() -> tuple(field))
                        .limit(dice.between(0, 3))
                        .collect(Collectors.joining(",", "{", "}"));
            case MAP ->
                Stream.of("a", "b", "é")
                        .filter(key -> dice.percent(60))
                        .map(key -> key + "#" + text(field.members().get(0)))
                        .collect(Collectors.joining(",", "[", "]"));
            default -> field.kind().text(dice, !field.plain() && dice.percent(50));
        };
    }

    private String tuple(Value field) {
        // Pig reads a missing tuple or bag as text with open brackets, in which no comparison can find the bags.
        return field.members().stream()
                .map(member -> member.isScalar() ? text(member) : presentText(member))
                .collect(Collectors.joining(",", "(", ")"));
    }
}

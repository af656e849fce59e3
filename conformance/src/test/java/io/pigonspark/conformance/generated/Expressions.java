package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes well-typed expressions over the fields of one row. */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("<([A-Za-z*]+)([!?]?)>");

    private final Dice dice;
    private final List<Value> inReach = new ArrayList<>();

    Expressions(Dice dice, List<Value> fields) {
        this.dice = dice;
        fields.forEach(this::reach);
    }

    private void reach(Value value) {
        inReach.add(value);
        if (value.kind() == Kind.TUPLE) {
            for (int i = 0; i < value.members().size(); i++) {
                reach(value.members().get(i).as(value.text() + ".$" + i));
            }
        } else if (value.kind() == Kind.MAP) {
            reach(value.members().get(0).as(value.text() + "#'" + dice.pick("a", "b", "é") + "'"));
        }
    }

    Optional<Value> field(Predicate<Value> wanted) {
        List<Value> found = inReach.stream().filter(wanted).toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(dice.pick(found));
    }

    /** A scalar, most often of a type that the row has. */
    Value scalar() {
        if (dice.ownCode(25)) {
            return Value.computed(
                    "Shown(%s)"
                            .formatted(
                                    dice.percent(50)
                                            ? Value.list(dice.some(inReach, 3))
                                            : dice.percent(50) ? structure().text() : scalar().text()),
                    Kind.CHARARRAY);
        }
        Kind kind = field(value -> value.isScalar() && dice.percent(60))
                .map(Value::kind)
                .orElse(dice.pick(Kind.BY_USE));
        return scalar(kind == Kind.BYTEARRAY ? dice.pick(List.of(Kind.INT, Kind.DOUBLE, Kind.CHARARRAY)) : kind);
    }

    Value scalar(Kind kind) {
        String text = compound(kind, dice.between(1, 3));
        return Value.computed(dice.ownCode(25) ? "Same(" + text + ")" : text, kind);
    }

    Value key(Kind kind) {
        return field(value -> value.kind() == kind && value.isKey() && dice.percent(85))
                .orElseGet(() -> Value.computed(compound(kind, 1), kind));
    }

    /** A new tuple, bag or map. */
    Value structure() {
        Value first = field(Value::isScalar).orElseGet(this::scalar);
        Value second = scalar();
        Value text = Value.computed(notLiteral(Kind.CHARARRAY, 0), Kind.CHARARRAY);
        return dice.pick(List.of(
                new Value(
                        "TOTUPLE(%s, %s)".formatted(first.text(), second.text()),
                        Kind.TUPLE,
                        List.of(first, second),
                        false),
                new Value(
                        "TOBAG(%s, %s)"
                                .formatted(second.text(), scalar(second.kind()).text()),
                        Kind.BAG,
                        List.of(second),
                        false),
                new Value("TOMAP('a', %s)".formatted(second.text()), Kind.MAP, List.of(second), false),
                new Value("TOKENIZE(%s)".formatted(text.text()), Kind.BAG, List.of(text), false)));
    }

    String loose() {
        return fill(Forms.loose(), Kind.BYTEARRAY, 1);
    }

    String condition() {
        return condition(dice.between(1, 2));
    }

    private String condition(int depth) {
        if (dice.ownCode(10)) {
            return "Even(" + dice.pick(inReach).text() + ")";
        }
        return depth < 0
                ? fill("(<ANY!> IS NOT NULL)", Kind.BOOLEAN, 0)
                : fill(Forms.conditions(), Kind.BOOLEAN, depth);
    }

    private String any(Kind kind, int depth) {
        return dice.percent(30) ? kind.literal(dice) : notLiteral(kind, depth);
    }

    private String notLiteral(Kind kind, int depth) {
        if (dice.ownCode(10)) {
            return "Same(" + notLiteral(kind, depth) + ")";
        }
        if (depth > 0 && dice.percent(60)) {
            return compound(kind, depth);
        }
        return field(value -> value.kind() == kind).map(Value::text).orElseGet(() -> converted(kind));
    }

    /** For a row that has no field of the type. */
    private String converted(Kind kind) {
        String number = field(value -> Kind.NUMBERS.contains(value.kind()) || value.kind() == Kind.BYTEARRAY)
                .map(value -> "(long)" + value.text())
                .or(() -> field(value -> value.kind() == Kind.CHARARRAY).map(value -> "SIZE(" + value.text() + ")"))
                .orElseGet(() ->
                        "(%s IS NULL ? 0L : 2L)".formatted(dice.pick(inReach).text()));
        return switch (kind) {
            case BOOLEAN -> "(" + number + " > 1 ? true : false)";
            case DATETIME -> "ToDate(" + number + " % 9999L * 3600000L)";
            default -> "((" + kind.keyword() + ")(" + number + " + 1L))";
        };
    }

    private String compound(Kind kind, int depth) {
        return fill(Forms.of(kind), kind, depth);
    }

    private String fill(List<String> forms, Kind kind, int depth) {
        List<String> fitting = forms.stream().filter(this::suitsTheRow).toList();
        return fill(dice.pick(fitting), kind, depth);
    }

    /** A form whose operands the row lacks is taken now and then, if a cast can make them. */
    private boolean suitsTheRow(String form) {
        return Stream.of(Kind.values())
                .noneMatch(kind -> form.contains("<" + kind + (kind.hasLiterals() ? "!" : ""))
                        && inReach.stream().noneMatch(value -> value.kind() == kind)
                        && (!kind.hasLiterals() || dice.percent(75)));
    }

    private String fill(String form, Kind kind, int depth) {
        return HOLE.matcher(form).replaceAll(hole -> Matcher.quoteReplacement(fill(hole, kind, depth - 1)));
    }

    private String fill(MatchResult hole, Kind own, int depth) {
        String name = hole.group(1);
        if (hole.group(2).equals("?")) {
            return condition(depth);
        }
        if (Character.isLowerCase(name.charAt(0))) {
            return name.equals("type") ? own.keyword() : dice.pick(Forms.words(name));
        }
        if (name.equals("ANY") || name.equals("LEAF")) {
            Value field = dice.pick(inReach);
            while (name.equals("LEAF") && field.kind() == Kind.TUPLE) {
                field = field.members().get(0).as(field.text() + ".$0");
            }
            return field.text();
        }
        Kind kind = name.equals("*") ? own : name.equals("NUMBER") ? dice.pick(Kind.NUMBERS) : Kind.valueOf(name);
        if (!kind.hasLiterals()) {
            return field(value -> value.kind() == kind).orElseThrow().text();
        }
        return hole.group(2).isEmpty() ? any(kind, depth) : notLiteral(kind, depth);
    }
}

package io.pigonspark.conformance.generated;

import java.util.List;
import java.util.stream.Stream;

/** Writes the operators that merge two relations. Pig takes only fields as their keys, and only inputs that are sorted by them. */
final class Merges {
    private final Dice dice;
    private final Script script;
    private final List<Kind> kinds;
    private final String by;

    Merges(Dice dice, Script script) {
        this.dice = dice;
        this.script = script;
        kinds = dice.some(List.of(Kind.INT, Kind.INT, Kind.LONG, Kind.CHARARRAY), 3);
        by = kinds.size() == 1 ? " BY $0" : " BY ($0 .. $" + (kinds.size() - 1) + ")";
    }

    Relation any(Relation left, Relation right) {
        if (!dice.ownCode(85)) {
            return join(sorted(left), "", sorted(right), "merge");
        }
        return switch (dice.between(0, 2)) {
            case 0 -> join(indexed(left), "", indexed(right), "merge-sparse");
            case 1 -> join(indexed(left), dice.pick("", " LEFT", " RIGHT", " FULL"), indexed(right), "merge");
            default -> cogroup(indexed(left), indexed(right));
        };
    }

    private Relation join(Relation left, String side, Relation right, String hint) {
        return script.assign(
                "JOIN " + left.alias() + by + side + ", " + right.alias() + by + " USING '" + hint + "'",
                Combinations.sideBySide(left, right),
                Math.max(left.rows(), left.rows() * right.rows() / 4));
    }

    private Relation cogroup(Relation left, Relation right) {
        return script.assign(
                "COGROUP " + left.alias() + by + ", " + right.alias() + by + " USING 'merge'",
                List.of(
                        Combinations.groupKey(left.fields().subList(0, kinds.size())),
                        Combinations.bagOf(left),
                        Combinations.bagOf(right)),
                left.rows() + right.rows());
    }

    private Relation sorted(Relation input) {
        Stream<Value> keys = kinds.stream().map(kind -> script.over(input).key(kind));
        Relation keyed = script.project(
                input,
                Stream.concat(keys, dice.some(input.fields(), 2).stream()).toList(),
                false);
        return script.withheld(script.assign(
                "ORDER " + keyed.alias() + " BY " + Value.list(keyed.fields().subList(0, kinds.size())),
                keyed.fields(),
                keyed.rows()));
    }

    private Relation indexed(Relation input) {
        Relation sorted = sorted(input);
        return script.withheld(script.reloaded(sorted, "Indexed", Value.asClause(sorted.fields())));
    }
}

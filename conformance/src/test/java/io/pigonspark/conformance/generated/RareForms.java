package io.pigonspark.conformance.generated;

import java.util.List;
import java.util.stream.Stream;

/** Writes the operators of one relation that few scripts have, and the rare ways to write the common ones. */
final class RareForms {
    /** One line, so that shrinking keeps it whole. */
    private final Dice dice;

    private final Script script;

    RareForms(Dice dice, Script script) {
        this.dice = dice;
        this.script = script;
    }

    Relation any(Relation input) {
        List<Value> texts = input.fields().stream()
                .filter(field -> field.kind() == Kind.CHARARRAY)
                .toList();
        return switch (dice.between(input.keys().isEmpty() ? 3 : 0, texts.isEmpty() ? 9 : 12)) {
            case 0 -> dice.ownCode(100) ? collected(input) : byRange(input);
            case 1 -> dice.ownCode(100) ? partitioned(input) : byRange(input);
            case 2 -> limitByScalar(input);
            case 3 -> unchanged(input);
            case 4 -> asserted(input);
            case 5, 6 -> withScalar(input);
            case 7, 8 -> throughFile(input);
            case 9 -> splitAndUnited(input);
            case 10 -> streamed(script.project(input, dice.some(texts, 2), false));
            default -> cube(input, dice.some(texts, 3));
        };
    }

    private Relation unchanged(Relation input) {
        return script.assign(
                dice.pick("SAMPLE %s 1.0", "LIMIT %s 100000", "FOREACH %s GENERATE *", "FOREACH %s GENERATE $0 ..")
                        .formatted(input.alias()),
                input.fields(),
                input.rows());
    }

    private Relation asserted(Relation input) {
        script.say("ASSERT " + input.alias() + " BY $0 IS NULL OR $0 IS NOT NULL, 'never'");
        return input;
    }

    private Relation streamed(Relation text) {
        return script.assign(
                "STREAM " + text.alias() + " THROUGH `cat`" + Value.asClause(text.fields()),
                text.fields(),
                text.rows());
    }

    /** A field of a relation of one row. */
    private String scalar(String aggregate, Relation over) {
        String total = dice.name("r");
        script.say("%s = FOREACH (GROUP %s ALL) GENERATE %s AS n".formatted(total, over.alias(), aggregate));
        return total + dice.pick(".n", ".$0");
    }

    private String rowCount(Relation over) {
        return scalar("COUNT_STAR(" + over.alias() + ")", over);
    }

    private Relation withScalar(Relation input) {
        Relation over = dice.pick(script.relations());
        Value scalar = over.keys().stream()
                .filter(key -> key.kind() != Kind.BOOLEAN && key.kind() != Kind.BYTEARRAY && dice.percent(40))
                .findFirst()
                .map(key -> Value.computed(
                        scalar(
                                "MAX(%s.$%d)"
                                        .formatted(over.alias(), over.fields().indexOf(key)),
                                over),
                        key.kind()))
                .orElseGet(() -> Value.computed(rowCount(over), Kind.LONG));
        return script.foreach(
                input,
                Stream.concat(script.references(input).stream(), Stream.of(scalar))
                        .toList());
    }

    private Relation someKeys(Relation input) {
        return script.project(input, dice.some(input.keys(), 3), false);
    }

    private Relation limitByScalar(Relation input) {
        Relation keys = someKeys(input);
        return script.assign(
                "LIMIT (ORDER %s BY * %s) %s / 2 + 1".formatted(keys.alias(), dice.pick("ASC", "DESC"), rowCount(keys)),
                keys.fields(),
                keys.rows());
    }

    private Relation byRange(Relation input) {
        Relation keys = someKeys(input);
        List<Value> fields = keys.fields();
        String range =
                dice.pick("*", "$0 ..", ".. " + fields.get(fields.size() - 1).text());
        return dice.percent(30)
                ? script.assign(
                        "RANK %s BY %s %s".formatted(keys.alias(), range, dice.pick("", "DESC", "DESC DENSE")),
                        Stream.concat(Stream.of(Value.computed("rank_" + keys.alias(), Kind.LONG)), fields.stream())
                                .toList(),
                        keys.rows())
                : script.foreach(groups(keys, range, fields));
    }

    private Relation groups(Relation input, String by, List<Value> keys) {
        return script.assign(
                "GROUP " + input.alias() + " BY " + by,
                List.of(Combinations.groupKey(keys), Combinations.bagOf(input)),
                input.rows());
    }

    /** Pig needs the rows of a key together in a file. */
    private Relation collected(Relation input) {
        List<Value> keys =
                List.of(script.over(input).key(Kind.INT), script.over(input).key(Kind.LONG));
        Relation flat = script.project(input, keys, false);
        Relation sorted = script.assign("ORDER " + flat.alias() + " BY *", flat.fields(), flat.rows());
        List<Value> by = flat.fields().subList(0, dice.between(1, 2));
        Relation loaded = script.reloaded(sorted, "Tabs", Value.asClause(flat.fields()));
        return script.foreach(groups(loaded, "(" + Value.list(by) + ") USING 'collected'", by));
    }

    private Relation throughFile(Relation input) {
        List<Value> scalars = input.fields().stream().filter(Value::isScalar).toList();
        if (scalars.isEmpty()) {
            return input;
        }
        Relation flat = script.project(input, dice.some(scalars, 4), false);
        if (dice.ownCode(60)) {
            return script.foreach(throughNativeJob(flat));
        }
        return script.foreach(
                dice.percent(50)
                        ? script.reloaded(flat, "PigStorage('\\t', '-schema')", "")
                        : script.reloaded(flat, "PigStorage(',')", Value.asClause(flat.fields())));
    }

    /** The names of the part files show where the partitioner put each key. */
    private Relation partitioned(Relation input) {
        Relation keys = someKeys(input);
        String operator = dice.pick(
                "DISTINCT %s%s",
                "FOREACH (GROUP %s BY $0%s) GENERATE group, COUNT_STAR($1)",
                "FOREACH (GROUP %s BY *%s) GENERATE FLATTEN($1)",
                "JOIN %s BY $0, %3$s BY $0%2$s");
        Relation parts = script.withheld(script.assign(
                operator.formatted(
                        keys.alias(),
                        ByText.CLAUSE,
                        script.project(keys, keys.fields(), false).alias()),
                List.of(),
                keys.rows()));
        String file = dice.name("file");
        List<Value> tagged =
                List.of(Value.computed(dice.name("f"), Kind.CHARARRAY), Value.computed(dice.name("f"), Kind.CHARARRAY));
        script.leaveOrderOpen();
        script.say("STORE " + parts.alias() + " INTO '" + file + "'; exec");
        return script.assign(
                "LOAD '" + file + "' USING PigStorage('\\t', '-tagFile')" + Value.asClause(tagged),
                tagged,
                keys.rows());
    }

    private Relation throughNativeJob(Relation flat) {
        String staged = dice.name("file");
        String copy = dice.name("file");
        script.leaveOrderOpen();
        script.addFile(
                copy + ".java",
                "public class " + copy + " { public static void main(String[] a) throws Exception {"
                        + " org.apache.commons.io.FileUtils.copyDirectory(new java.io.File(a[0]), new java.io.File(a[1])); } }\n");
        String format = dice.pick("", " USING PigStorage('|')");
        return script.assign(
                "MAPREDUCE 'udfs.jar' STORE %1$s INTO '%2$s'%4$s LOAD '%3$s'%4$s%5$s `%3$s %2$s %3$s`"
                        .formatted(flat.alias(), staged, copy, format, Value.asClause(flat.fields())),
                flat.fields(),
                flat.rows());
    }

    /** A row goes to each branch whose condition holds. */
    private Relation splitAndUnited(Relation input) {
        List<String> branches = List.of(dice.name("r"), dice.name("r"), dice.name("r"));
        script.say("SPLIT " + input.alias() + " INTO "
                + String.join(
                        ", ",
                        branches.stream()
                                .map(branch ->
                                        branch + " IF " + script.over(input).condition())
                                .toList()));
        return script.assign("UNION " + String.join(", ", branches), input.fields(), 2 * input.rows());
    }

    private Relation cube(Relation input, List<Value> dimensions) {
        Stream<Value> others = input.fields().stream().filter(field -> !dimensions.contains(field));
        Relation flat =
                script.project(input, Stream.concat(dimensions.stream(), others).toList(), false);
        List<Value> keys = flat.fields().subList(0, dimensions.size());
        int first = dice.between(1, keys.size());
        List<String> clauses = Stream.of(keys.subList(0, first), keys.subList(first, keys.size()))
                .filter(part -> !part.isEmpty())
                .map(part -> dice.pick("CUBE", "ROLLUP") + "(" + Value.list(part) + ")")
                .toList();
        return script.foreach(script.assign(
                "CUBE " + flat.alias() + " BY " + String.join(", ", clauses),
                List.of(Combinations.groupKey(keys), Combinations.bagOf(flat).as("cube")),
                input.rows() << keys.size()));
    }
}

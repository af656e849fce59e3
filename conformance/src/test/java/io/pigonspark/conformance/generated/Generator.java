package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes a well-typed script with awkward inputs, whose result Pig leaves nothing of to chance. */
public final class Generator {
    private static final int FEW_ROWS = 60;

    private final Dice dice;
    private final Script script;

    private Generator(long seed) {
        dice = new Dice(seed);
        script = new Script(dice);
    }

    /** The text of a case that has not been recorded. */
    public static String generate(long seed) {
        return new Generator(seed).generate();
    }

    /** A case that stores some rows in {@code before}, and in {@code after} once they have been through a file. */
    public static String roundTrip(long seed) {
        Generator generator = new Generator(seed);
        String rows = generator.script.load().alias();
        String format = generator.dice.pick(
                "PigStorage('\\u0001', '-schema')", "PigStorage('|', '-schema')", "PigStorage('\\t', '-schema')");
        String path = generator.dice.pick("file", "file.gz", "file.bz2");
        generator.script.say(
                "STORE %1$s INTO 'before'; STORE %1$s INTO '%2$s' USING %3$s; exec".formatted(rows, path, format));
        generator.script.say("again = LOAD '%s' USING %s; STORE again INTO 'after'".formatted(path, format));
        return generator.script.asCase(false);
    }

    private String generate() {
        if (dice.percent(6)) {
            return withoutSchemas();
        }
        Combinations two = new Combinations(dice, script);
        RareForms rare = new RareForms(dice, script);
        List<UnaryOperator<Relation>> shrinking = List.of(
                script::foreach,
                script::foreach,
                this::filter,
                this::group,
                this::group,
                this::group,
                this::distinct,
                this::order,
                rare::any,
                rare::any);
        List<UnaryOperator<Relation>> all = new ArrayList<>(shrinking);
        all.addAll(List.of(
                script::foreach,
                two::join,
                two::join,
                input -> dice.percent(65) ? two.merge(input) : two.cogroupOfThree(input),
                two::cogroup,
                two::union,
                input -> dice.percent(50)
                        ? split(input)
                        : dice.percent(60) ? two.cross(input) : two.joinOfThree(input)));
        Relation last = script.load();
        for (int steps = dice.between(1, 3); steps > 0; steps--) {
            last = dice.pick(last.rows() > FEW_ROWS ? shrinking : all).apply(last);
        }
        if (!last.sorted() && dice.percent(70)) {
            Foreach ending = new Foreach(dice, script.references(last));
            ending.addLooseItems();
            last = script.withheld(script.assign(ending.over(last.alias()), ending.fields(), last.rows()));
        }
        script.say("DESCRIBE " + last.alias());
        script.say("STORE " + last.alias() + " INTO 'out'" + (dice.ownCode(20) ? " USING Tabs" : ""));
        boolean storesAnother = !last.sorted() && dice.percent(20);
        if (storesAnother) {
            script.say("STORE " + script.foreach(dice.pick(script.relations())).alias() + " INTO 'other'");
        }
        return script.asCase(last.sorted());
    }

    /** Rows of any length, each of which keeps its own. */
    private String withoutSchemas() {
        String last = script.loadWithoutSchema(new Inputs(dice).untyped(), 8);
        for (int steps = dice.between(1, 3); steps > 0; steps--) {
            String operator = dice.pick(
                    "DISTINCT %s",
                    "UNION %s, %s",
                    "CROSS %s, %s",
                    "FILTER %s BY $0 > 0 OR $0 == 'a'",
                    "ORDER %s BY *",
                    "FOREACH %s GENERATE $0, *",
                    "FOREACH %s GENERATE (int)$0 + 1, $1 ..",
                    "FOREACH %s GENERATE $0, $2, SIZE(TOTUPLE(*))",
                    "JOIN %s BY $0, %s BY $0",
                    "JOIN %s BY ($0, $1), %s BY ($0, $1)",
                    "FOREACH %s GENERATE FLATTEN(TOTUPLE(*)), $0",
                    "JOIN %s BY (int)$0, %s BY $0 USING 'replicated'",
                    steps > 1 ? "DISTINCT %s" : "GROUP %s BY $0",
                    steps > 1 ? "DISTINCT %s" : "COGROUP %s BY $0, %s BY (int)$0");
            String other = operator.contains(", %s") ? script.loadWithoutSchema(new Inputs(dice).untyped(), 4) : "";
            last = script.assign(operator.formatted(last, other), List.of(), 0).alias();
        }
        script.say("STORE " + last + " INTO 'out'");
        return script.asCase(false);
    }

    private Relation filter(Relation input) {
        Expressions row = script.over(input);
        return script.assign(
                "FILTER " + input.alias() + " BY " + row.condition()
                        + (dice.percent(70) ? " OR " + row.condition() : ""),
                input.fields(),
                input.rows(),
                input.sorted());
    }

    private Relation split(Relation input) {
        String condition = script.over(input).condition();
        List<String> aliases = List.of(dice.name("r"), dice.name("r"));
        script.say("SPLIT %s INTO %s IF %s, %s OTHERWISE%s"
                .formatted(input.alias(), aliases.get(0), condition, aliases.get(1), dice.pick("", " ALL")));
        script.say("STORE " + aliases.get(0) + " INTO '" + aliases.get(0) + "'");
        return new Relation(aliases.get(1), input.fields(), input.rows(), false);
    }

    private Relation group(Relation input) {
        List<Value> keys = new ArrayList<>(dice.some(input.keys(), 2));
        if (dice.percent(15)) {
            keys.add(script.over(input).scalar(dice.pick(List.of(Kind.INT, Kind.CHARARRAY))));
        }
        input.fields().stream()
                .filter(field -> field.kind() == Kind.TUPLE
                        && field.members().stream().allMatch(Value::isKey)
                        && dice.percent(30))
                .forEach(keys::add);
        boolean all = keys.isEmpty() || dice.percent(15);
        Relation groups = script.assign(
                "GROUP " + input.alias()
                        + (all
                                ? " ALL"
                                : " BY (" + Value.list(keys) + ")"
                                        + dice.pick("", "", dice.ownCode(50) ? ByText.CLAUSE : " PARALLEL 2")),
                List.of(
                        all ? Value.computed("group", Kind.CHARARRAY) : Combinations.groupKey(keys),
                        Combinations.bagOf(input)),
                input.rows());
        if (dice.percent(15)) {
            Value count =
                    Value.computed(dice.pick("COUNT", "COUNT_STAR", "SIZE") + "(" + input.alias() + ")", Kind.LONG);
            String having = new Expressions(dice, List.of(count, groups.fields().get(0))).condition();
            groups = script.assign("FILTER " + groups.alias() + " BY " + having, groups.fields(), groups.rows());
        }
        return dice.percent(75) ? script.foreach(groups) : groups;
    }

    private Relation distinct(Relation input) {
        if (input.keys().isEmpty()) {
            return input;
        }
        Relation keys = script.project(input, dice.some(input.keys(), 3), false);
        return script.assign("DISTINCT " + keys.alias(), keys.fields(), keys.rows());
    }

    private Relation order(Relation input) {
        List<Value> keys = dice.some(input.keys(), 3);
        if (keys.isEmpty()) {
            return input;
        }
        String by = input.alias() + " BY " + Foreach.directions(dice, keys);
        if (dice.percent(25)) {
            return ranked(input, by + dice.pick("", " DENSE"));
        }
        Relation sorted = script.assign("ORDER " + by, input.fields(), input.rows());
        String limit = "LIMIT " + sorted.alias() + " " + dice.between(1, 6);
        if (dice.percent(50)) {
            // Chance picks among rows that tie, so only their keys go on, and no later statement may use the others.
            sorted = script.withheld(script.assign(limit, input.fields(), input.rows()));
        }
        Relation result = script.project(sorted, keys, true);
        return dice.percent(20) ? ranked(result, result.alias()) : result;
    }

    private Relation ranked(Relation input, String ranking) {
        Value rank = Value.computed("rank_" + input.alias(), Kind.LONG);
        return script.assign(
                "RANK " + ranking,
                Stream.concat(Stream.of(rank), input.fields().stream()).toList(),
                input.rows());
    }
}

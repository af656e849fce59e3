package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The text and inputs of a script that is being generated. */
final class Script {
    private static final Pattern ALIAS = Pattern.compile("\\br\\d+\\b");

    private final Dice dice;
    private final StringBuilder statements = new StringBuilder();
    private final StringBuilder files = new StringBuilder();
    private final List<Relation> relations = new ArrayList<>();
    private boolean orderIsOpen;

    Script(Dice dice) {
        this.dice = dice;
        if (dice.ownCode(100)) {
            statements.append(Own.definitions());
        }
    }

    List<Relation> relations() {
        return relations;
    }

    void say(String statement) {
        statements.append(statement).append(";\n");
    }

    Relation assign(String operator, List<Value> fields, int rows) {
        return assign(operator, fields, rows, false);
    }

    Relation assign(String operator, List<Value> fields, int rows, boolean sorted) {
        Relation relation = new Relation(dice.name("r"), fields, rows, sorted);
        say(relation.alias() + " = " + (dice.ownCode(20) ? throughMacro(operator) : operator));
        relations.add(relation);
        return relation;
    }

    /** Keeps later statements from picking the relation as a second input. */
    Relation withheld(Relation relation) {
        relations.remove(relation);
        return relation;
    }

    Relation foreach(Relation input) {
        return foreach(input, references(input));
    }

    Relation foreach(Relation input, List<Value> inReach) {
        Foreach foreach = new Foreach(dice, inReach);
        return assign(foreach.over(input.alias()), foreach.fields(), input.rows() << (2 * foreach.flattenedBags()));
    }

    Relation project(Relation input, List<Value> fields, boolean sorted) {
        List<Value> renamed =
                fields.stream().map(field -> field.as(dice.name("f"))).toList();
        List<String> items = IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).text() + " AS " + renamed.get(i).text())
                .toList();
        return assign(
                "FOREACH " + input.alias() + " GENERATE " + String.join(", ", items), renamed, input.rows(), sorted);
    }

    /** Defines a macro that runs the operator, and gives its call. */
    private String throughMacro(String operator) {
        String call = dice.name("m")
                + ALIAS.matcher(operator)
                        .results()
                        .map(MatchResult::group)
                        .distinct()
                        .collect(Collectors.joining(", ", "(", ")"));
        say("DEFINE " + call + " RETURNS result { $result = "
                + ALIAS.matcher(operator).replaceAll("\\$$0") + "; }");
        return call;
    }

    void addFile(String name, String text) {
        files.append("--- ").append(name).append('\n').append(text);
    }

    Relation reloaded(Relation rows, String format, String schema) {
        String file = "'" + dice.name("file") + "' USING " + format;
        say("STORE " + rows.alias() + " INTO " + file + "; exec");
        return assign("LOAD " + file + schema, rows.fields(), rows.rows());
    }

    private String loadOfNewFile(List<Value> fields, int rows) {
        String name = dice.name("in");
        String delimiter = dice.pick("\t", "\t", "|");
        addFile(name, new Inputs(dice).file(fields, rows, delimiter));
        return "LOAD '" + name + "'"
                + (dice.ownCode(25)
                        ? (delimiter.equals("|") ? " USING Bars" : " USING Tabs")
                        : delimiter.equals("|") ? " USING PigStorage('|')" : "");
    }

    String loadWithoutSchema(List<Value> fields, int rows) {
        String alias = dice.name("r");
        say(alias + " = " + loadOfNewFile(fields, rows));
        return alias;
    }

    Relation load() {
        int rows = dice.between(5, 12);
        if (dice.percent(90)) {
            List<Value> fields = new Inputs(dice).schema();
            return assign(loadOfNewFile(fields, rows) + Value.asClause(fields), fields, rows);
        }
        List<Value> fields = new Inputs(dice).untyped();
        String ragged = loadWithoutSchema(fields, rows);
        String kept = dice.pick(
                ragged, ragged, "(DISTINCT " + ragged + ")", "(FILTER " + ragged + " BY $1 IS NOT NULL OR $0 > 1)");
        List<String> items = IntStream.range(0, fields.size())
                .mapToObj(i -> "$" + i + " AS " + fields.get(i).text())
                .toList();
        return assign("FOREACH " + kept + " GENERATE " + String.join(", ", items), fields, rows);
    }

    /** The fields as a statement may name them: mostly by name, sometimes by position. */
    List<Value> references(Relation relation) {
        List<Value> fields = relation.fields();
        return IntStream.range(0, fields.size())
                .mapToObj(i -> dice.percent(15) ? fields.get(i).as("$" + i) : fields.get(i))
                .toList();
    }

    Expressions over(Relation relation) {
        return new Expressions(dice, references(relation));
    }

    /** A case pins the order of all its outputs or of none. */
    void leaveOrderOpen() {
        orderIsOpen = true;
    }

    String asCase(boolean ordered) {
        return (ordered && !orderIsOpen ? "order: rows\n" : "") + "--- script.pig\n" + statements + files;
    }
}

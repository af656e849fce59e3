package io.pigonspark.submit.convert;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.lowering.KeyForms;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a JOIN or a CROSS. A column whose name another input has too gets its alias in front. */
final class JoinPrinter {
    private final RelationPrinter relations;
    private final Casts casts;
    private final Relation.Join join;

    JoinPrinter(RelationPrinter relations, Casts casts, Relation.Join join) {
        this.relations = relations;
        this.casts = casts;
        this.join = join;
    }

    Frame print() {
        List<RelationPrinter.Keyed> sides = sides();
        Code code = sides.get(0).rows().code();
        List<List<Code>> forms = sides.stream().map(this::forms).toList();
        for (int side = 1; side < sides.size(); side++) {
            code = joined(code, sides.get(side).rows().code(), forms.get(0), forms.get(side));
        }
        Frame first = sides.get(0).rows();
        Frame rows = (join.replicated() ? first.then(code).unrepeatable() : first.shuffled(code, Frame.Order.NONE))
                .with(
                        sides.stream()
                                .flatMap(side -> side.rows().columns().stream())
                                .toList(),
                        sides.stream()
                                .flatMap(side -> side.rows().names().stream())
                                .toList());
        if (join.replicated() || forms.get(0).isEmpty()) {
            return rows;
        }
        List<Code> order = new ArrayList<>();
        for (Expression key : join.sides().get(0).keys()) {
            Code left = sides.get(0).keys().get(order.size());
            boolean mayBeAbsent =
                    join.preserved() == Operator.JoinSide.RIGHT || join.preserved() == Operator.JoinSide.BOTH;
            order.add(casts.forOrder(
                    mayBeAbsent ? Py.spark("coalesce", left, sides.get(1).keys().get(order.size())) : left,
                    key.type()));
        }
        return relations.sorts().placed(join, rows, order);
    }

    private List<RelationPrinter.Keyed> sides() {
        List<Frame> inputs = join.inputs().stream()
                .map(input -> relations.plain(input).exact())
                .toList();
        List<String> all = inputs.stream()
                .flatMap(input -> input.names().stream())
                .collect(Collectors.toCollection(ArrayList::new));
        List<String> given = List.copyOf(all);
        List<RelationPrinter.Keyed> sides = new ArrayList<>();
        for (Frame input : inputs) {
            Relation.Keyed side = join.sides().get(sides.size());
            String alias = side.input().origin().alias().replaceFirst("^1-.*", "input" + (sides.size() + 1));
            Frame rows = input;
            List<String> names = new ArrayList<>();
            for (String name : input.names()) {
                boolean isShared = given.stream().filter(name::equalsIgnoreCase).count() > 1;
                names.add(isShared ? NamedTypes.unused(NamedTypes.identifier(alias + "_" + name), all) : name);
                all.add(names.get(names.size() - 1));
            }
            List<Integer> renamed = IntStream.range(0, names.size())
                    .filter(i -> !names.get(i).equals(input.names().get(i)))
                    .boxed()
                    .toList();
            if (renamed.size() > 1) {
                rows = rows.then(rows.code()
                        .method("toDF", names.stream().map(Literals::of).toList()));
            } else if (renamed.size() == 1) {
                rows = rows.then(rows.code()
                        .method(
                                "withColumnRenamed",
                                Literals.of(input.names().get(renamed.get(0))),
                                Literals.of(names.get(renamed.get(0)))));
            }
            RelationPrinter.Keyed keyed = relations.keyed(
                    rows.with(names.stream().map(Py::col).toList(), names),
                    side.keys(),
                    NamedTypes.unused(NamedTypes.identifier(alias + "_key"), all));
            all.addAll(keyed.rows().names());
            sides.add(keyed);
        }
        return sides;
    }

    /** A tuple with a null in it matches nothing. */
    private List<Code> forms(RelationPrinter.Keyed side) {
        List<Code> forms = new ArrayList<>();
        for (Code key : side.keys()) {
            Type type = join.sides().get(0).keys().get(forms.size()).type();
            Code form = casts.forEquality(key, type);
            forms.add(
                    KeyForms.mayBeTuple(type)
                            ? Py.when(Py.pig("has_null", key, casts.type(type)).prefixed("~"), form)
                            : form);
        }
        return forms;
    }

    private Code joined(Code left, Code other, List<Code> leftKeys, List<Code> rightKeys) {
        Code right = join.replicated() ? Py.spark("broadcast", other) : other;
        Optional<Code> matches = IntStream.range(0, leftKeys.size())
                .mapToObj(i -> leftKeys.get(i).op("==", rightKeys.get(i)))
                .reduce((a, b) -> a.op("&", b));
        if (matches.isEmpty()) {
            return left.method("crossJoin", right);
        }
        return switch (join.preserved()) {
            case NEITHER -> left.method("join", right, matches.get());
            case LEFT -> left.method("join", right, matches.get(), Literals.of("left"));
            case RIGHT -> left.method("join", right, matches.get(), Literals.of("right"));
            case BOTH -> left.method("join", right, matches.get(), Literals.of("full"));
        };
    }
}

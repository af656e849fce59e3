package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints FOREACH, FLATTEN and FILTER. */
final class RowByRowPrinter {
    private final RelationPrinter relations;
    private final Readers readers;

    RowByRowPrinter(RelationPrinter relations, Readers readers) {
        this.relations = relations;
        this.readers = readers;
    }

    Frame project(Relation.Project project) {
        return project(project.input(), relations.frame(project.input()), project.columns(), wishes(project));
    }

    /** The names that a projection's fields have, or that those after it give them. */
    static List<@Nullable String> wishes(Relation.Project project) {
        List<@Nullable String> names = new ArrayList<>();
        for (int i = 0; i < project.columns().size(); i++) {
            names.add(
                    i < project.schema().fields().size()
                            ? project.schema().fields().get(i).name()
                            : NamedTypes.ALL_FIELDS);
        }
        return names;
    }

    Frame project(Relation input, Frame rows, List<Expression> written, List<? extends @Nullable String> wishes) {
        List<Expression> expressions =
                written.stream().map(column -> translated(column, input, rows)).toList();
        Hoisted hoisted = new Hoisted(rows, expressions);
        List<Code> values = relations.over(rows, hoisted).all(expressions);
        return hoisted.rows()
                .select(values, names(values, wishes))
                .after(expressions.stream()
                        .flatMap(one -> Expressions.parts(one).stream())
                        .toList());
    }

    /** A column keeps the name that it has, unless the script gives it another. */
    private static List<String> names(List<Code> values, List<? extends @Nullable String> wishes) {
        List<String> names = new ArrayList<>();
        for (Code value : values) {
            String wish = wishes.get(names.size());
            boolean isRenamed = wish != null && !wish.contains("::") && !wish.equals("group") && !wish.contains(".");
            String name = isRenamed
                    ? wish
                    : Frame.nameOf(value)
                            .filter(own -> !own.matches("_\\d+"))
                            .or(() -> Optional.ofNullable(wish)
                                    .filter(full -> !full.contains("."))
                                    .map(full -> full.replaceFirst(".*::", "")))
                            .orElseGet(() -> Py.nameFor(value));
            names.add(NamedTypes.unused(NamedTypes.identifier(name), names));
        }
        return names;
    }

    private static Expression translated(Expression expression, Relation input, Frame rows) {
        return rows.groups() != null
                ? rows.groups().over(expression, input instanceof Relation.Filter)
                : Expressions.replace(
                        expression,
                        part -> part instanceof Expression.Column column
                                ? exploded(input, column.index())
                                        .map(type -> new Expression.Column(column.index(), type).castTo(column.type()))
                                : Optional.empty());
    }

    /** The type of a column that a FLATTEN has made. Its fields keep the names that they had in the bag, where the plan has none. */
    private static Optional<Type> exploded(Relation rows, int column) {
        if (rows instanceof Relation.Explode explode && explode.column() == column) {
            return Optional.of(BagPrinter.member(explode));
        }
        return rows instanceof Relation.Explode || rows instanceof Relation.Filter
                ? exploded(rows.inputs().get(0), column)
                : Optional.empty();
    }

    Frame explode(Relation.Explode explode) {
        return flattened(explode).opaque();
    }

    /** Spark computes the other columns of such a select again for each member, so only plain ones join it. */
    private Frame flattened(Relation.Explode explode) {
        UnaryOperator<List<Code>> flatten = values -> IntStream.range(0, values.size())
                .mapToObj(i -> i == explode.column() ? Py.pig("flatten", values.get(i)) : values.get(i))
                .toList();
        if (explode.input() instanceof Relation.Project project
                && readers.count(project) == 1
                && Expressions.isRepeatable(Expressions.parts(project))
                && relations.frame(project.input()).groups() == null
                && IntStream.range(0, project.columns().size())
                        .allMatch(
                                i -> i == explode.column() || project.columns().get(i) instanceof Expression.Column)) {
            Frame rows = relations.frame(project.input());
            List<Code> values = relations.over(rows).all(project.columns());
            return rows.select(flatten.apply(values), names(values, wishes(project)));
        }
        Frame rows = relations.plain(explode.input()).exact();
        return rows.select(flatten.apply(rows.columns()), rows.names());
    }

    Frame filter(Relation.Filter filter) {
        if (filter.input() instanceof Relation.Load load
                && load.source().narrowed(filter.condition()).isPresent()) {
            throw Converter.refusal(filter.origin().span(), "a FILTER that lets a loader of yours skip partitions");
        }
        Frame input = relations.frame(filter.input());
        Expression condition = translated(filter.condition(), filter.input(), input);
        Hoisted hoisted = new Hoisted(input, List.of(condition));
        Code test = relations.over(input, hoisted).of(condition);
        return hoisted.rows().then(hoisted.rows().code().method("filter", test)).after(Expressions.parts(condition));
    }
}

package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.lowering.KeyForms;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a GROUP as {@code groupBy} and {@code agg}, and a COGROUP as a full join of those, in which null keys match nothing. */
final class GroupPrinter {
    private final RelationPrinter relations;
    private final Casts casts;
    private final Summaries summaries;
    private final Relation.Group group;
    private final List<String> names = new ArrayList<>();
    private final List<String> forms = new ArrayList<>();
    private final List<Type> keyTypes;
    private final List<List<Code>> shownKeys = new ArrayList<>();
    private final Map<Summaries.Summary, Code> results = new HashMap<>();

    GroupPrinter(RelationPrinter relations, Casts casts, Summaries summaries) {
        this.relations = relations;
        this.casts = casts;
        this.summaries = summaries;
        this.group = summaries.group();
        this.keyTypes = keysOf(0).stream().map(Expression::type).toList();
        keyTypes.forEach(type -> shownKeys.add(new ArrayList<>()));
    }

    /** {@code grouped} is given what {@code groupBy} returns, and may put it into a variable. */
    Frame print(UnaryOperator<Code> grouped) {
        List<Frame> sides = group.inputs().stream().map(relations::plain).toList();
        for (Code key : relations.over(sides.get(0)).all(keysOf(0))) {
            forms.add(fresh(Frame.nameOf(key).orElse(keyTypes.size() == 1 ? "group" : "key")));
        }
        List<String> on = new ArrayList<>(forms);
        if (sides.size() > 1 && keyTypes.stream().anyMatch(KeyForms::mayBeTuple)) {
            on.add(fresh("can_match"));
        }
        Code code =
                IntStream.range(0, sides.size())
                        .mapToObj(side -> side(side, sides.get(side), on, grouped))
                        .toList()
                        .stream()
                        .reduce((left, right) -> left.method(
                                "join",
                                right,
                                Code.list(on.stream().map(Literals::of).toList()),
                                Literals.of("full")))
                        .orElseThrow();
        List<Code> keys = IntStream.range(0, forms.size())
                .mapToObj(i -> shownKeys.get(i).isEmpty()
                        ? Py.col(forms.get(i))
                        : shownKeys.get(i).size() == 1
                                ? shownKeys.get(i).get(0)
                                : Py.spark("coalesce", shownKeys.get(i)))
                .toList();
        List<String> inOrder = sides.size() == 1
                ? names
                : Stream.concat(on.stream(), names.stream()).distinct().toList();
        Frame rows = sides.get(0)
                .shuffled(code, Frame.Order.NONE)
                .with(
                        Stream.concat(keys.stream(), summaries.all().stream().map(results::get))
                                .toList(),
                        inOrder)
                .withGroups(summaries);
        return group.sides().get(0).keys().isEmpty()
                ? rows
                : relations
                        .sorts()
                        .placed(
                                group,
                                rows,
                                IntStream.range(0, keys.size())
                                        .mapToObj(i -> casts.forOrder(keys.get(i), keyTypes.get(i)))
                                        .toList());
    }

    private List<Expression> keysOf(int side) {
        List<Expression> keys = group.sides().get(side).keys();
        return keys.isEmpty() ? List.of(new Expression.Constant("all", ScalarType.CHARARRAY)) : keys;
    }

    private Code side(int side, Frame input, List<String> on, UnaryOperator<Code> grouped) {
        RelationPrinter.Keyed keyed = relations.keyed(input, keysOf(side));
        List<Code> by = new ArrayList<>();
        List<Code> aggregates = new ArrayList<>();
        for (Code key : keyed.keys()) {
            int index = by.size();
            Type type = keyTypes.get(index);
            by.add(Py.named(casts.forEquality(key, type), forms.get(index)));
            if (!KeyForms.isOwnKey(type)) {
                String name = fresh(forms.get(index) + "_value");
                aggregates.add(Py.named(Py.spark("first", key), name));
                shownKeys.get(index).add(Py.col(name));
            }
        }
        if (on.size() > by.size()) {
            Code hasNull = IntStream.range(0, by.size())
                    .mapToObj(i -> Py.pig("has_null", keyed.keys().get(i), casts.type(keyTypes.get(i))))
                    .reduce((a, b) -> a.op("|", b))
                    .orElseThrow();
            by.add(Py.named(Py.when(hasNull.prefixed("~"), Literals.of(true)), on.get(by.size())));
        }
        ColumnPrinter row = relations.over(keyed.rows());
        for (Summaries.Summary summary :
                summaries.all().stream().filter(one -> one.side() == side).toList()) {
            String name = fresh(summaries.wish(summary).orElseGet(() -> nameOf(summary, row)));
            aggregates.add(Py.named(aggregate(summary, row), name));
            boolean mayBeAbsent = group.sides().size() > 1 && summary.isNeverNull();
            results.put(
                    summary,
                    !mayBeAbsent
                            ? Py.col(name)
                            : summary.reduction() == Reduction.COLLECT
                                    ? Py.orEmpty(Py.col(name))
                                    : Py.spark("coalesce", Py.col(name), Py.lit(Literals.of(0))));
        }
        Code rows = keyed.rows().code();
        return aggregates.isEmpty()
                ? rows.method("select", Py.byName(by)).method("distinct")
                : grouped.apply(rows.method("groupBy", Py.byName(by))).method("agg", aggregates);
    }

    private Code aggregate(Summaries.Summary summary, ColumnPrinter row) {
        Expression expression = summary.value();
        UnaryOperator<Code> guarded = code -> summary.guard() == null ? code : Py.when(row.of(summary.guard()), code);
        if (expression == null) {
            return summary.guard() == null
                    ? Py.spark("count", Literals.of("*"))
                    : Py.spark("count_if", row.of(summary.guard()));
        }
        Type type = expression.type();
        Code value = guarded.apply(
                summary.reduction() == Reduction.COLLECT
                        ? Py.struct(
                                row.all(((Expression.Apply) expression).operands()),
                                NamedTypes.names(((BagType) summary.type()).schema()))
                        : summary.distinct() ? casts.forEquality(row.of(expression), type) : row.of(expression));
        String suffix = summary.distinct() ? "_distinct" : "";
        return switch (summary.reduction()) {
            case COLLECT -> Py.spark("collect_list", value);
            case COUNT -> Py.spark("count" + suffix, value);
            case SUM -> Py.spark("sum" + suffix, value);
            // Spark would add longs as doubles.
            case AVERAGE ->
                summary.distinct() || type.actual() == ScalarType.LONG
                        ? Py.spark("sum" + suffix, value).op("/", Py.spark("count" + suffix, value))
                        : Py.spark("avg", value);
            case MINIMUM -> extreme("min", value, type);
            case MAXIMUM -> extreme("max", value, type);
            case CALL, COUNT_ROWS ->
                throw new IllegalArgumentException("no aggregate of a value: " + summary.reduction());
        };
    }

    private Code extreme(String name, Code value, Type type) {
        if (KeyForms.isFloating(type)) {
            return casts.cast(Py.pig(name + "_double", value), ScalarType.DOUBLE, type);
        }
        return KeyForms.isOwnKey(type)
                ? Py.spark(name, value)
                : Py.spark(name + "_by", value, casts.forEquality(value, type));
    }

    private String nameOf(Summaries.Summary summary, ColumnPrinter row) {
        String input = group.inputs().get(summary.side()).origin().alias().replaceFirst("^1-.*", "rows");
        Optional<String> field = Optional.ofNullable(summary.value())
                .flatMap(value -> Expressions.parts(value).stream()
                        .filter(Expression.Column.class::isInstance)
                        .findFirst())
                .map(row::of)
                .flatMap(Frame::nameOf);
        return switch (summary.reduction()) {
            case COLLECT -> input;
            case COUNT, COUNT_ROWS ->
                summary.distinct()
                        ? "distinct_" + field.orElse(input)
                        : group.sides().size() > 1 ? input + "_count" : "count";
            default ->
                summary.reduction()
                                .name()
                                .substring(0, 3)
                                .toLowerCase(Locale.ROOT)
                                .replace("ave", "avg") + "_" + field.orElse("value");
        };
    }

    private String fresh(String wanted) {
        names.add(NamedTypes.unused(NamedTypes.identifier(wanted), names));
        return names.get(names.size() - 1);
    }
}

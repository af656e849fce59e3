package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Rebuild;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.lowering.KeyForms;
import io.pigonspark.spark.lowering.StreamedGroups;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.NamedTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the statements after a GROUP compute from its bags. Each use of a bag is an aggregate where Spark has one that
 * gives Pig's result. Otherwise its rows are collected, as few and as narrow as can be, and the rest is done on the array.
 */
final class Summaries {
    private final Relation.Group group;
    private final int keys;
    private final List<Summary> summaries = new ArrayList<>();
    private final Map<Summary, String> wishes = new HashMap<>();
    private final List<Expression.Fold> uses = new ArrayList<>();

    /**
     * One aggregate over the rows of one input.
     *
     * @param guard the condition that a row must meet, if any
     * @param value for a COLLECT, the tuple
     */
    record Summary(
            int side,
            Reduction reduction,
            @Nullable Expression guard,
            @Nullable Expression value,
            boolean distinct,
            Type type) {
        boolean isNeverNull() {
            return reduction == Reduction.COLLECT || reduction == Reduction.COUNT || reduction == Reduction.COUNT_ROWS;
        }
    }

    /** What some nested operators have made of an input row. */
    private record View(@Nullable Expression guard, List<Expression> columns) {
        Expression of(Expression expression) {
            return Substitution.of(expression, columns);
        }
    }

    Summaries(Relation.Group group) {
        this.group = group;
        this.keys = Math.max(1, group.sides().get(0).keys().size());
    }

    Relation.Group group() {
        return group;
    }

    List<Summary> all() {
        return summaries;
    }

    /** The name of the field that a summary becomes. */
    Optional<String> wish(Summary summary) {
        return Optional.ofNullable(wishes.get(summary));
    }

    /** Notes what an expression needs. It is {@code filtered} if only some groups reach it. */
    void need(Expression expression, @Nullable String name, boolean filtered) {
        if (over(expression, filtered) instanceof Expression.Column column && column.index() >= keys && name != null) {
            wishes.putIfAbsent(summaries.get(column.index() - keys), name);
        }
    }

    /** An expression over the group's row, as one over its keys and then its summaries. */
    Expression over(Expression expression, boolean filtered) {
        boolean careful = filtered
                || Expressions.parts(expression).stream()
                        .anyMatch(part -> part instanceof Expression.Apply apply
                                && apply.operation().isLazy()
                                && Expressions.callsUsers(Expressions.parts(apply)));
        return Substitution.simplified(Expressions.replace(expression, part -> {
            if (part instanceof Expression.Fold fold
                    && fold.bag() instanceof Expression.Column bag
                    && bag.index() > 0) {
                uses.add(fold);
                return Optional.of(summarised(bag.index() - 1, fold, careful));
            }
            if (!(part instanceof Expression.Column column)) {
                return Optional.empty();
            }
            return Optional.of(
                    column.index() == 0
                            ? key()
                            : over(group.summaries().get(column.index() - 1).fold(), filtered));
        }));
    }

    Set<Expression> neverNull() {
        return summaries.stream().filter(Summary::isNeverNull).map(this::column).collect(Collectors.toSet());
    }

    /** Pig feeds a bag in batches only where every use of the group allows it. */
    Set<Expression.BagFunction> inBatches() {
        return uses.stream().allMatch(StreamedGroups::accumulates)
                ? uses.stream()
                        .map(Expression.Fold::function)
                        .filter(Objects::nonNull)
                        .collect(Collectors.toSet())
                : Set.of();
    }

    private Expression key() {
        Type type = group.schema().typeAt(0);
        return keys == 1 ? new Expression.Column(0, type) : Rows.whole(((TupleType) type).schema());
    }

    private Expression summarised(int side, Expression.Fold fold, boolean careful) {
        List<Relation> operators = new ArrayList<>(fold.operators());
        Collections.reverse(operators);
        Schema schema = group.inputs().get(side).schema();
        View view = new View(null, Rows.columns(schema));
        int taken = 0;
        for (; taken < operators.size() && isRowByRow(operators.get(taken), careful); taken++) {
            view = after(view, operators.get(taken));
            schema = operators.get(taken).schema();
        }
        List<Relation> rest = operators.subList(taken, operators.size());
        Optional<Summary> aggregate = aggregate(side, fold, view, rest, careful);
        if (aggregate.isPresent()) {
            return column(aggregate.get());
        }
        // Sorts and limits pass on the columns that nothing reads after them.
        List<Relation> upToProjection = rest.subList(
                0,
                Math.min(
                        rest.size(),
                        1
                                + (int) rest.stream()
                                        .takeWhile(operator -> operator instanceof Relation.Order
                                                || operator instanceof Relation.Limit)
                                        .count()));
        List<Integer> kept = keptColumns(schema, upToProjection);
        Schema narrow = kept.size() == view.columns.size()
                ? schema
                : Schema.of(kept.stream().map(schema.fields()::get).toList());
        Expression tuple = Rows.tupleOf(kept.stream().map(view.columns::get).toList());
        Relation rows = new Relation.Members(
                fold.rows().origin(),
                column(new Summary(side, Reduction.COLLECT, view.guard, tuple, false, new BagType(narrow))));
        UnaryOperator<Expression> renumbered = expression -> Expressions.replace(
                expression,
                part -> part instanceof Expression.Column read
                        ? Optional.of(new Expression.Column(kept.indexOf(read.index()), read.type()))
                        : Optional.empty());
        for (int i = 0; i < rest.size(); i++) {
            Relation input = rows;
            rows = new Rebuild(before -> input, i < upToProjection.size() ? renumbered : UnaryOperator.identity())
                    .of(rest.get(i));
        }
        return rows instanceof Relation.Members whole
                        && fold.reduction() == Reduction.COLLECT
                        && NamedTypes.of(fold.type())
                                .equals(NamedTypes.of(whole.bag().type()))
                ? whole.bag()
                : new Expression.Fold(rows, fold.reduction(), fold.function(), false, fold.type());
    }

    private static List<Integer> keptColumns(Schema schema, List<Relation> operators) {
        Set<Integer> read = new TreeSet<>();
        operators.forEach(new Rebuild(
                UnaryOperator.identity(),
                expression -> Expressions.replace(expression, part -> {
                    if (part instanceof Expression.Column column) {
                        read.add(column.index());
                    }
                    return Optional.empty();
                }))::of);
        boolean narrows = !read.isEmpty()
                && operators.get(operators.size() - 1) instanceof Relation.Project
                && schema.columns().size() == schema.fields().size();
        return narrows
                ? List.copyOf(read)
                : IntStream.range(0, schema.columns().size()).boxed().toList();
    }

    /** An order means nothing to an aggregate, and a DISTINCT is part of Spark's. */
    private static Optional<Summary> aggregate(
            int side, Expression.Fold fold, View before, List<Relation> rest, boolean careful) {
        View view = before;
        List<Expression> distinct = null;
        for (Relation operator : rest) {
            if (operator instanceof Relation.Distinct
                    && distinct == null
                    && operator.schema().runs().isEmpty()) {
                distinct = view.columns;
            } else if (isRowByRow(operator, careful)) {
                view = after(view, operator);
            } else if (!(operator instanceof Relation.Order)) {
                return Optional.empty();
            }
        }
        Reduction reduction = fold.reduction();
        Expression value = view.columns.get(0);
        boolean adds = reduction == Reduction.SUM || reduction == Reduction.AVERAGE;
        if (reduction == Reduction.COLLECT
                || reduction == Reduction.CALL
                || (adds && !Conversions.isPrimitiveNumber(fold.type()))) {
            return Optional.empty();
        }
        if (distinct == null || reduction == Reduction.MINIMUM || reduction == Reduction.MAXIMUM) {
            return Optional.of(new Summary(
                    side, reduction, view.guard, reduction == Reduction.COUNT_ROWS ? null : value, false, fold.type()));
        }
        if (reduction != Reduction.COUNT_ROWS
                && distinct.equals(List.of(value))
                && (KeyForms.isOwnKey(value.type()) || KeyForms.isFloating(value.type()))) {
            return Optional.of(new Summary(side, reduction, view.guard, value, true, fold.type()));
        }
        Expression row = Rows.tupleOf(distinct);
        Expression counted = reduction == Reduction.COUNT_ROWS
                ? view.guard
                : both(
                        view.guard,
                        Expression.apply(
                                Operation.NOT,
                                ScalarType.BOOLEAN,
                                Expression.apply(Operation.IS_NULL, ScalarType.BOOLEAN, value)));
        return adds
                ? Optional.empty()
                : Optional.of(new Summary(side, Reduction.COUNT, counted, row, true, fold.type()));
    }

    /** A summary is computed for every group, also for one that a FILTER would have kept it from failing on. */
    private static boolean isRowByRow(Relation operator, boolean careful) {
        List<Expression> parts = Expressions.parts(operator);
        return (operator instanceof Relation.Project || operator instanceof Relation.Filter)
                && Expressions.isRepeatable(parts)
                && !(careful
                        && parts.stream()
                                .anyMatch(part -> part instanceof Expression.Call
                                        || (part instanceof Expression.Apply apply
                                                && apply.operation() == Operation.MODULO)));
    }

    private static View after(View view, Relation operator) {
        return operator instanceof Relation.Filter filter
                ? new View(both(view.guard, view.of(filter.condition())), view.columns)
                : new View(
                        view.guard,
                        ((Relation.Project) operator)
                                .columns().stream().map(view::of).toList());
    }

    private static Expression both(@Nullable Expression guard, Expression condition) {
        return guard == null ? condition : Expression.apply(Operation.AND, ScalarType.BOOLEAN, guard, condition);
    }

    private Expression column(Summary summary) {
        if (!summaries.contains(summary)) {
            summaries.add(summary);
        }
        return new Expression.Column(keys + summaries.indexOf(summary), summary.type);
    }
}

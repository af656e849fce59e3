package io.pigonspark.spark.lowering;

import static io.pigonspark.spark.program.SparkFunction.COUNT;
import static io.pigonspark.spark.program.SparkFunction.COUNT_DISTINCT;
import static io.pigonspark.spark.program.SparkFunction.IS_NULL;
import static io.pigonspark.spark.program.SparkFunction.NOT;
import static io.pigonspark.spark.program.SparkFunction.STRUCT;
import static io.pigonspark.spark.program.SparkFunction.WHEN;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.kernel.Arithmetic;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Groups with Spark's aggregates, which combine on the map side and build no bag. A nested FILTER becomes a condition on
 * an aggregate's argument, and a nested DISTINCT a distinct aggregate.
 */
final class PartialAggregation {
    private final GroupedRows rows;
    private final Map<Formula, Slot> aggregates = new LinkedHashMap<>();

    /**
     * What a chain of nested operators has made of one input row.
     *
     * @param guard whether the row has passed the filters so far; null if there are none
     * @param distinctBy the keys of a DISTINCT that the row has passed, if any
     */
    private record Member(Lowered view, @Nullable Slot guard, List<Slot> distinctBy) {
        Formula guarded(Formula value) {
            return guard == null ? value : WHEN.of(guard, value);
        }
    }

    PartialAggregation(GroupedRows rows) {
        this.rows = rows;
    }

    static boolean canRun(Relation.Group group) {
        return !group.partial()
                && group.summaries().stream().map(Relation.Summary::fold).allMatch(PartialAggregation::canRun);
    }

    private static boolean canRun(Expression.Fold fold) {
        boolean adds = fold.reduction() == Reduction.SUM || fold.reduction() == Reduction.AVERAGE;
        if (fold.reduction() == Reduction.COLLECT
                || !Expressions.isRepeatable(Expressions.parts(fold))
                || (adds && SparkTypes.of(fold.type()).equals(DataTypes.BinaryType))) {
            return false;
        }
        int distincts = 0;
        boolean onlyPicked = true;
        for (Relation node : fold.operators()) {
            if (node instanceof Relation.Distinct) {
                // Spark can add up distinct values, but not a value for each distinct row.
                if (++distincts > 1
                        || (adds && !(onlyPicked && node.schema().columns().size() == 1))) {
                    return false;
                }
            } else if (node instanceof Relation.Project project) {
                onlyPicked &= project.columns().stream().allMatch(Expression.Column.class::isInstance);
            } else if (!(node instanceof Relation.Filter || node instanceof Relation.Order)) {
                return false;
            }
        }
        return true;
    }

    Lowered lower() {
        Origin origin = rows.group().origin();
        List<Formula> summaries =
                rows.group().summaries().stream().map(this::summary).toList();
        List<Slot> forms = rows.keyForms();
        List<Slot> keys = rows.keyValues().stream()
                .map(key -> forms.contains(key) ? key : aggregate(SparkFunction.FIRST.of(key), key.type()))
                .toList();
        Slot size = aggregate(COUNT.of(Formula.of(1)), DataTypes.LongType);
        Map<Slot, Formula> bySlot = new LinkedHashMap<>();
        aggregates.forEach((formula, slot) -> bySlot.put(slot, formula));
        Step grouped = new Step.Aggregate(origin, rows.union(), forms, bySlot);
        if (forms.isEmpty()) {
            // GROUP ALL of no rows has no row, where Spark gives one.
            grouped = new Step.Filter(origin, grouped, SparkFunction.GREATER.of(size, Formula.of(0)));
        }
        return rows.result(grouped, keys, summaries);
    }

    private Formula summary(Relation.Summary summary) {
        Workbench bench = rows.sides().get(summary.side());
        Lowered input = bench.rows();
        Member member = member(bench, summary.fold().rows(), input);
        bench.show(input);
        Slot value = member.view.columns().get(0);
        Type type = summary.fold().rows().schema().columns().get(0);
        BiFunction<Formula, DataType, Slot> argument =
                (formula, held) -> rows.onlyOn(summary.side(), member.guarded(formula), held);
        boolean distinct = !member.distinctBy.isEmpty();
        return switch (summary.fold().reduction()) {
            case COLLECT, CALL -> throw new IllegalStateException("a bag is no aggregate");
            case COUNT_ROWS -> count(member, Optional.empty(), argument);
            case COUNT -> count(member, Optional.of(value), argument);
            case SUM -> sum(argument.apply(value, value.type()), type, distinct);
            case AVERAGE -> {
                Slot values = argument.apply(value, value.type());
                Slot count = aggregate((distinct ? COUNT_DISTINCT : COUNT).of(values), DataTypes.LongType);
                yield SparkFunction.DIVIDE.of(
                        new Formula.Cast(sum(values, type, distinct), DataTypes.DoubleType), count);
            }
            case MINIMUM -> extreme(SparkFunction.MIN, bench, value, type, argument);
            case MAXIMUM -> extreme(SparkFunction.MAX, bench, value, type, argument);
        };
    }

    /** Computes the chain's columns on the side's own rows, each only where the filters before it hold. */
    private static Member member(Workbench bench, Relation node, Lowered input) {
        if (node instanceof Relation.Members) {
            return new Member(input, null, List.of());
        }
        Member below = member(bench, node.inputs().get(0), input);
        bench.show(below.view);
        if (node instanceof Relation.Filter filter) {
            Formula condition = bench.formula(filter.condition());
            return new Member(
                    below.view,
                    bench.slot("passes", below.guarded(condition), DataTypes.BooleanType),
                    below.distinctBy);
        }
        if (node instanceof Relation.Project project) {
            List<Slot> columns = new ArrayList<>();
            for (Expression column : project.columns()) {
                Formula value = bench.formula(column);
                columns.add(bench.slot(
                        null, value instanceof Slot ? value : below.guarded(value), SparkTypes.of(column.type())));
            }
            return new Member(below.view.with(columns), below.guard, below.distinctBy);
        }
        return node instanceof Relation.Distinct
                ? new Member(below.view, below.guard, KeyForms.ofRow(bench, node.schema()))
                : below;
    }

    private Slot count(Member member, Optional<Slot> notNull, BiFunction<Formula, DataType, Slot> argument) {
        List<Slot> keys = member.distinctBy;
        if (notNull.isPresent() && keys.equals(List.of(notNull.get()))) {
            return aggregate(
                    COUNT_DISTINCT.of(argument.apply(keys.get(0), keys.get(0).type())), DataTypes.LongType);
        }
        Formula row = keys.isEmpty() ? Formula.of(1) : STRUCT.of(keys);
        Formula counted =
                notNull.map(value -> WHEN.of(NOT.of(IS_NULL.of(value)), row)).orElse(row);
        DataType type = keys.isEmpty()
                ? DataTypes.IntegerType
                : SparkTypes.struct(keys.stream().map(Slot::type).toList());
        return aggregate(
                (keys.isEmpty() ? COUNT : COUNT_DISTINCT).of(argument.apply(counted, type)), DataTypes.LongType);
    }

    private Slot sum(Slot values, Type type, boolean distinct) {
        DataType result = KeyForms.isFloating(type) ? DataTypes.DoubleType : DataTypes.LongType;
        return aggregate((distinct ? SparkFunction.SUM_DISTINCT : SparkFunction.SUM).of(values), result);
    }

    private Formula extreme(
            SparkFunction function,
            Workbench bench,
            Slot value,
            Type type,
            BiFunction<Formula, DataType, Slot> argument) {
        if (KeyForms.isOwnKey(type)) {
            return aggregate(function.of(argument.apply(value, value.type())), value.type());
        }
        if (KeyForms.isFloating(type)) {
            // Pig's MIN and MAX are both NaN if any value is, and tell -0.0 from 0.0.
            Formula bits = bench.call(
                    new Arithmetic.ToSortable(function == SparkFunction.MIN),
                    DataTypes.LongType,
                    new Formula.Cast(value, DataTypes.DoubleType));
            Slot best = aggregate(function.of(argument.apply(bits, DataTypes.LongType)), DataTypes.LongType);
            return new Formula.Cast(
                    bench.call(new Arithmetic.FromSortable(), DataTypes.DoubleType, best), value.type());
        }
        DataType pair = SparkTypes.struct(List.of(KeyForms.typeOf(type), value.type()));
        Formula keyed = WHEN.of(NOT.of(IS_NULL.of(value)), STRUCT.of(KeyForms.forEquality(bench, value, type), value));
        return new Formula.StructMember(aggregate(function.of(argument.apply(keyed, pair)), pair), 1);
    }

    private Slot aggregate(Formula aggregate, DataType type) {
        return aggregates.computeIfAbsent(
                aggregate, unseen -> rows.translator().slots().fresh("aggregate", type));
    }
}

package io.pigonspark.spark.lowering;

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
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Groups by merging rows, which combines on the map side and builds no bag. Each row is first made into the summaries of
 * a group of its own. A nested FILTER becomes a condition on those. A nested DISTINCT takes two rounds, of which the first
 * has its values among the keys.
 */
final class PartialAggregation {
    private static final Formula ONE = new Formula.Literal(1L, DataTypes.LongType);
    private static final Formula ZERO = new Formula.Literal(0L, DataTypes.LongType);

    private final GroupedRows rows;
    private final Map<Slot, Step.Merge> merges = new LinkedHashMap<>();
    /** The values of each DISTINCT, by its side and what it compares. */
    private final Map<List<Object>, Slot> distincts = new LinkedHashMap<>();
    /** The summaries that are made from those after the first round. */
    private final Map<Slot, Formula> ofDistincts = new LinkedHashMap<>();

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

    /** Several DISTINCTs each shuffle the rows here, so they stream instead wherever keys spread the work over tasks. */
    static boolean suits(Relation.Group group) {
        List<Expression.Fold> folds =
                group.summaries().stream().map(Relation.Summary::fold).toList();
        long distincts = folds.stream()
                .flatMap(fold -> fold.operators().stream())
                .filter(Relation.Distinct.class::isInstance)
                .distinct()
                .count();
        return !group.partial()
                && folds.stream().allMatch(PartialAggregation::canRun)
                && (distincts <= 1 || group.sides().get(0).keys().isEmpty());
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
                // The first round keeps distinct values, but no other value for each of them.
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
        Step input = rows.union(false);
        Step.Aggregate grouped = new Step.Aggregate(
                origin, distincts.isEmpty() ? input : firstRound(origin, input), rows.keyForms(), merges, false);
        List<Slot> keys = Stream.concat(rows.keyForms().stream(), rows.keyValues().stream())
                .toList();
        return rows.result(AggregateBeforeJoin.ifPossible(grouped, keys), rows.keyValues(), summaries);
    }

    private Step firstRound(Origin origin, Step input) {
        Map<Slot, Step.Merge> plain = new LinkedHashMap<>(merges);
        plain.keySet().removeAll(ofDistincts.keySet());
        Step spread = distincts.size() == 1 ? input : oneForEachDistinct(origin, input, plain.keySet());
        List<Slot> keys = Stream.concat(rows.keyForms().stream(), distincts.values().stream())
                .distinct()
                .toList();
        return new Step.Select(origin, new Step.Aggregate(origin, spread, keys, plain, false), ofDistincts);
    }

    /** Repeats each row with the values of one DISTINCT at a time. Only the first copy has the other summaries. */
    private Step oneForEachDistinct(Origin origin, Step input, Set<Slot> plain) {
        Slots slots = rows.translator().slots();
        Slot numbers = slots.fresh("copies", DataTypes.createArrayType(DataTypes.IntegerType));
        Slot copy = slots.fresh("copy", DataTypes.IntegerType);
        Formula all = SparkFunction.ARRAY.of(
                IntStream.range(0, distincts.size()).mapToObj(Formula::of).toList());
        Map<Slot, Formula> blanked = new LinkedHashMap<>();
        distincts
                .values()
                .forEach(values ->
                        blanked.put(values, WHEN.of(SparkFunction.EQUAL.of(copy, Formula.of(blanked.size())), values)));
        plain.forEach(summary -> blanked.put(summary, WHEN.of(SparkFunction.EQUAL.of(copy, Formula.of(0)), summary)));
        return new Step.Select(
                origin,
                new Step.Explode(origin, new Step.Select(origin, input, Map.of(numbers, all)), numbers, copy),
                blanked);
    }

    private Formula summary(Relation.Summary summary) {
        int side = summary.side();
        Workbench bench = rows.sides().get(side);
        Lowered input = bench.rows();
        Member member = member(bench, summary.fold().rows(), input);
        bench.show(input);
        Slot value = member.view.columns().get(0);
        Type type = summary.fold().rows().schema().columns().get(0);
        return switch (summary.fold().reduction()) {
            case COLLECT, CALL -> throw new IllegalStateException("a bag is no aggregate");
            case COUNT_ROWS -> count(side, member, null);
            case COUNT -> count(side, member, value);
            case SUM -> sum(side, member, value, type);
            case AVERAGE ->
                SparkFunction.DIVIDE.of(
                        new Formula.Cast(sum(side, member, value, type), DataTypes.DoubleType),
                        count(side, member, value));
            case MINIMUM -> extreme(side, member, value, type, true);
            case MAXIMUM -> extreme(side, member, value, type, false);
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

    /** Counts the members, or those in which a value is not null. */
    private Formula count(int side, Member member, @Nullable Slot value) {
        UnaryOperator<Formula> counted = row -> value == null ? row : WHEN.of(NOT.of(IS_NULL.of(value)), row);
        List<Slot> keys = member.distinctBy;
        Slot total;
        if (keys.isEmpty()) {
            total = merged(side, member.guarded(counted.apply(ONE)), DataTypes.LongType, slot -> Step.Merge.SUM);
        } else {
            List<Slot> members = keys.stream()
                    .map(key -> KeyForms.inStruct(rows.sides().get(side), key))
                    .toList();
            Slot values = value != null && keys.equals(List.of(value))
                    ? distinct(side, member.guarded(value), value.type())
                    : distinct(
                            side,
                            member.guarded(counted.apply(STRUCT.of(members))),
                            SparkTypes.struct(members.stream().map(Slot::type).toList()));
            total = sumOfDistinct(WHEN.of(NOT.of(IS_NULL.of(values)), ONE), DataTypes.LongType);
        }
        return SparkFunction.COALESCE.of(total, ZERO);
    }

    private Slot sum(int side, Member member, Slot value, Type type) {
        DataType total = KeyForms.isFloating(type) ? DataTypes.DoubleType : DataTypes.LongType;
        // A sum begins at zero, which -0.0 does not survive.
        UnaryOperator<Formula> widened = number -> SparkFunction.ADD.of(new Formula.Cast(number, total), ZERO);
        if (member.distinctBy.isEmpty()) {
            return merged(side, member.guarded(widened.apply(value)), total, slot -> Step.Merge.SUM);
        }
        return sumOfDistinct(widened.apply(distinct(side, member.guarded(value), value.type())), total);
    }

    private Formula extreme(int side, Member member, Slot value, Type type, boolean least) {
        Workbench bench = rows.sides().get(side);
        Function<Slot, Step.Merge> byItself = slot -> new Step.Merge(new Step.SortKey(slot, least));
        if (KeyForms.isOwnKey(type)) {
            return merged(side, member.guarded(value), value.type(), byItself);
        }
        if (KeyForms.isFloating(type)) {
            // Pig's MIN and MAX are both NaN if any value is, and tell -0.0 from 0.0.
            Formula bits = bench.call(
                    new Arithmetic.ToSortable(least),
                    DataTypes.LongType,
                    new Formula.Cast(value, DataTypes.DoubleType));
            Slot best = merged(side, member.guarded(bits), DataTypes.LongType, byItself);
            return new Formula.Cast(
                    bench.call(new Arithmetic.FromSortable(), DataTypes.DoubleType, best), value.type());
        }
        Slot key =
                merged(side, member.guarded(KeyForms.forEquality(bench, value, type)), KeyForms.typeOf(type), byItself);
        return merged(side, member.guarded(value), value.type(), slot -> byItself.apply(key));
    }

    private Slot merged(int side, Formula value, DataType type, Function<Slot, Step.Merge> merge) {
        Slot slot = rows.ownColumn(side, value, type);
        merges.put(slot, merge.apply(slot));
        return slot;
    }

    private Slot distinct(int side, Formula value, DataType type) {
        return distincts.computeIfAbsent(List.of(side, value), unseen -> rows.ownColumn(side, value, type));
    }

    private Slot sumOfDistinct(Formula value, DataType type) {
        Slot slot = rows.translator().slots().fresh("summary", type);
        ofDistincts.put(slot, value);
        merges.put(slot, Step.Merge.SUM);
        return slot;
    }
}

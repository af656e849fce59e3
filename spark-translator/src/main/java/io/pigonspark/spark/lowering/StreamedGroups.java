package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.nested.BagsAside;
import io.pigonspark.spark.nested.StreamGroups;
import io.pigonspark.spark.program.Demand;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.Step;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;

/** The general way to group: sort the columns that are needed by key, and stream each group through the evaluator. */
public final class StreamedGroups {
    private StreamedGroups() {}

    static Lowered lower(GroupedRows rows) {
        Relation.Group group = rows.group();
        Slots slots = rows.translator().slots();
        List<NestedProgram> programs = new ArrayList<>();
        boolean accumulates =
                group.summaries().stream().map(Relation.Summary::fold).allMatch(StreamedGroups::accumulates);
        List<Set<Slot>> needed = rows.sides().stream()
                .<Set<Slot>>map(side -> new LinkedHashSet<>())
                .toList();
        for (Relation.Summary summary : group.summaries()) {
            Lowered side = rows.sides().get(summary.side()).rows();
            NestedProgram program =
                    rows.translator().nested(summary.fold(), side.columns(), side.positions(), accumulates);
            programs.add(program);
            needed.get(summary.side()).addAll(Demand.inputsOf(program));
        }
        List<Integer> sides = new ArrayList<>(
                group.summaries().stream().map(Relation.Summary::side).toList());
        for (int side = 0; side < needed.size() && !rows.translator().trace().isEmpty(); side++) {
            programs.add(Tracing.ofBag(slots, group.origin()));
            sides.add(side);
            needed.get(side).add(Tracing.TRACE);
        }
        Set<Slot> members = needed.stream().flatMap(Set::stream).collect(Collectors.toCollection(LinkedHashSet::new));
        Set<Slot> reads = new LinkedHashSet<>(rows.keyForms());
        reads.addAll(rows.keyValues());
        reads.addAll(members);
        int sideColumn = rows.sides().size() == 1 ? -1 : reads.size();
        if (sideColumn >= 0) {
            reads.add(rows.common("side", DataTypes.IntegerType, Formula::of));
            for (int side = 0; side < needed.size(); side++) {
                pad(rows.sides().get(side), members, needed.get(side));
            }
        }

        List<Slot> columns = List.copyOf(reads);
        List<Slot> keys = rows.keyValues().stream().map(slots::renamed).toList();
        List<Slot> results = programs.stream()
                .map(program -> slots.fresh("summary", program.result()))
                .toList();
        StreamGroups operator = new StreamGroups(
                rows.keyForms().stream().map(Slot::type).toList(),
                rows.keyValues().stream()
                        .map(key -> new StreamGroups.Carried(columns.indexOf(key), key.type()))
                        .toList(),
                sideColumn,
                sides,
                programs,
                List.of());
        List<Step.SortKey> order = Ordering.byKeys(rows.keyForms(), 0).keys();
        boolean places = Expressions.callsUsers(Expressions.parts(group))
                && rows.translator().parts(group) > 0
                && group.origin().partitioner() == null;
        Step clustered = new Step.Cluster(
                group.origin(),
                rows.union(true),
                order,
                rows.showsOrder() ? order : List.of(),
                group.partial() ? Step.Spread.IN_PLACE : Step.Spread.BY_HASH,
                order.isEmpty() ? 1 : places ? rows.translator().parts(group) : 0);
        Slot ticket = slots.fresh("ticket", DataTypes.LongType);
        Step grouped = new Step.PerPartition(
                group.origin(),
                clustered,
                columns,
                Stream.of(keys, results, List.of(ticket)).flatMap(List::stream).toList(),
                operator);
        List<Formula> claimed = IntStream.range(0, results.size())
                .mapToObj(i -> claimed(group, i, results.get(i), ticket))
                .toList();
        Lowered unplaced = rows.result(grouped, keys, claimed);
        Lowered result = places ? unplaced.ordered(unplaced.ordering().inPlace()) : unplaced;
        List<Slot> traces = results.subList(group.summaries().size(), results.size());
        return traces.isEmpty() ? result : Tracing.merged(rows.translator(), result, traces);
    }

    private static Formula claimed(Relation.Group group, int summary, Slot result, Slot ticket) {
        return summary < group.summaries().size() && result.type() instanceof ArrayType
                ? Formula.call(group.origin(), new BagsAside.Claim(summary), result.type(), result, ticket)
                : result;
    }

    /** Pig accumulates only where every use of a group's bags allows it. */
    public static boolean accumulates(Expression.Fold fold) {
        return (fold.function() instanceof BagCode code ? code.isAccumulator() : fold.reduction() != Reduction.COLLECT)
                && fold.operators().stream()
                        .noneMatch(step -> step instanceof Relation.Limit || step instanceof Relation.Filter);
    }

    /** Gives a side nulls in the columns that only other sides fill. */
    private static void pad(Workbench side, Set<Slot> all, Set<Slot> own) {
        side.step();
        all.stream()
                .filter(slot -> !own.contains(slot))
                .forEach(slot -> side.assign(slot, new Formula.Literal(null, slot.type())));
    }
}

package io.pigonspark.spark.lowering;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.program.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lowers a JOIN or CROSS of any number of inputs to joins of two, from left to right. */
final class JoinLowering {
    private JoinLowering() {}

    static Lowered lower(Translator translator, Relation.Join join) {
        List<Slot> columns = new ArrayList<>();
        List<Slot> traces = new ArrayList<>();
        List<Step.Side> sides = new ArrayList<>();
        for (Relation.Keyed input : join.sides()) {
            Step.Side side = side(
                    new Workbench(translator, join.origin(), translator.lower(input.input())),
                    input,
                    join.replicated() && sides.isEmpty(),
                    columns,
                    traces);
            boolean preserved = join.preserved() == Operator.JoinSide.BOTH
                    || join.preserved() == (sides.isEmpty() ? Operator.JoinSide.LEFT : Operator.JoinSide.RIGHT);
            sides.add(preserved ? side : withoutNullKeys(join.origin(), side));
        }
        Lowered rows = joined(translator, join, sides, columns);
        return traces.isEmpty() ? rows : Tracing.merged(translator, rows, traces);
    }

    private static Lowered joined(
            Translator translator, Relation.Join join, List<Step.Side> sides, List<Slot> columns) {
        Step.Side joined = sides.stream()
                .reduce((left, right) -> new Step.Side(
                        new Step.Join(join.origin(), left, right, join.preserved(), join.replicated()),
                        Stream.concat(left.columns().stream(), right.columns().stream())
                                .collect(Collectors.toSet()),
                        left.keys()))
                .orElseThrow();
        if (join.replicated()) {
            // Pig does this join wherever it has the first input.
            Lowered first = translator.lower(join.inputs().get(0));
            return new Lowered(
                    joined.step(),
                    columns,
                    null,
                    Ordering.NONE.inParts(first.ordering().parts()),
                    first.shuffled(),
                    true);
        }
        Workbench bench =
                new Workbench(translator, join.origin(), Lowered.shuffle(joined.step(), columns, Ordering.NONE));
        List<Slot> keys = new ArrayList<>();
        for (Slot key : joined.keys()) {
            Formula either = SparkFunction.COALESCE.of(key, sides.get(1).keys().get(keys.size()));
            Slot form = join.preserved() == Operator.JoinSide.NEITHER ? key : bench.slot("key", either, key.type());
            keys.add(KeyForms.orderOfForm(
                    bench, form, join.sides().get(0).keys().get(keys.size()).type()));
        }
        return Lowered.shuffle(bench.step(), columns, Ordering.byKeys(keys, translator.parts(join)));
    }

    /** Null keys match nothing, and would all be shuffled to one task. */
    private static Step.Side withoutNullKeys(Origin origin, Step.Side side) {
        return side.keys().stream()
                .map(key -> SparkFunction.NOT.of(SparkFunction.IS_NULL.of(key)))
                .reduce((a, b) -> SparkFunction.AND.of(a, b))
                .map(present ->
                        new Step.Side(new Step.Filter(origin, side.step(), present), side.columns(), side.keys()))
                .orElse(side);
    }

    /** Every column takes a new name, for two sides can come from one step. */
    private static Step.Side side(
            Workbench bench, Relation.Keyed input, boolean keepsOrder, List<Slot> allColumns, List<Slot> allTraces) {
        List<Slot> keys = new ArrayList<>();
        for (Expression key : input.keys()) {
            Slot value = bench.slot(null, key);
            Formula form = KeyForms.forEquality(bench, value, key.type());
            if (KeyForms.mayBeTuple(key.type())) {
                form = SparkFunction.WHEN.of(SparkFunction.NOT.of(KeyForms.isNullKey(bench, value, key.type())), form);
            }
            keys.add(bench.slot("key", form, KeyForms.typeOf(key.type())));
        }
        Map<Slot, Slot> renamed = new LinkedHashMap<>();
        UnaryOperator<Slot> rename = slot -> renamed.computeIfAbsent(
                slot, old -> bench.assign(bench.translator().slots().renamed(old), old));
        bench.rows().columns().stream().map(rename).forEach(allColumns::add);
        bench.translator().trace().stream().map(rename).forEach(allTraces::add);
        List<Slot> renamedKeys = keys.stream().map(rename).toList();
        return new Step.Side(
                keepsOrder ? bench.step() : Reshaping.unsorted(bench.step()),
                Set.copyOf(renamed.values()),
                renamedKeys);
    }
}

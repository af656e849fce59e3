package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.value.SparkTypes;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the relations of one batch into one Spark program, in which what they share stays shared. */
public final class Translator {
    private final Slots slots = new Slots();
    private final IdentityHashMap<Relation, Integer> uses;
    private final IdentityHashMap<Relation, Lowered> lowered = new IdentityHashMap<>();

    private final int defaultParallel;
    private final boolean traces;

    public Translator(List<Relation> outputs, int defaultParallel, boolean traces) {
        this.traces = traces;
        this.defaultParallel = defaultParallel;
        this.uses = Plans.uses(outputs);
    }

    public Lowered lower(Relation relation) {
        Lowered known = lowered.get(relation);
        if (known != null) {
            return known;
        }
        Lowered rows = Placement.partitioned(this, relation, relation.accept(new RelationLowering(this, null)));
        rows = rows.costly(rows.costly() || !Expressions.isRepeatable(Expressions.parts(relation)));
        // Reading and filtering a file once more is cheaper than keeping its rows.
        int readers = uses.getOrDefault(relation, 1);
        if (rows.costly() ? readers > 1 : readers > 2 && !(relation instanceof Relation.Load) && !isKept(rows.step())) {
            rows = rows.then(new Step.Keep(relation.origin(), rows.step())).costly(false);
        }
        lowered.put(relation, rows);
        return rows;
    }

    /** Whether the rows are a choice of columns from kept ones. */
    private static boolean isKept(Step step) {
        return step instanceof Step.Keep || (step instanceof Step.Select select && isKept(select.input()));
    }

    /** The rows in the order in which one reducer of Pig's would give them. */
    public Lowered inPigsOrder(Relation relation) {
        Lowered rows = lower(relation);
        Ordering ordering = rows.ordering();
        if (ordering.total() || ordering.keys().isEmpty()) {
            return rows;
        }
        Workbench bench = new Workbench(this, relation.origin(), rows);
        List<Step.SortKey> keys = ordering.keysOn(bench);
        return rows.then(new Step.Sort(relation.origin(), Reshaping.unsorted(bench.step()), keys));
    }

    /** The rows in the parts that PARALLEL asks for. This shuffle comes last, so the stages before it keep their tasks. */
    public Lowered inParts(Relation relation) {
        return Placement.inParts(new Workbench(this, relation.origin(), lower(relation)));
    }

    /** The number of reducers that the script gives an operator, or 0. */
    int parts(Relation node) {
        return node.origin().parallel() > 0 ? node.origin().parallel() : defaultParallel;
    }

    /** The program of a fold, over rows that have these columns. One that {@code accumulates} gets its bag in batches. */
    NestedProgram nested(
            Expression.Fold fold, List<Slot> columns, @Nullable IntFunction<Slot> positions, boolean accumulates) {
        Step.Members first = new Step.Members(fold.rows().origin());
        Lowered rows = fold.rows().accept(new RelationLowering(this, Lowered.source(first, columns, positions)));
        List<Slot> outputs = fold.reduction() == Reduction.COUNT_ROWS ? List.of() : rows.columns();
        return new NestedProgram(
                first,
                rows.step(),
                outputs,
                fold.reduction(),
                fold.function() instanceof BagCode code ? site -> code.reducer(site, accumulates) : null,
                fold.rows().schema().columns().get(0),
                SparkTypes.of(fold.type()),
                Expressions.isRepeatable(Expressions.parts(fold)));
    }

    /** The column of {@link Tracing}, if the rows carry it. */
    List<Slot> trace() {
        return traces ? List.of(Tracing.TRACE) : List.of();
    }

    Slots slots() {
        return slots;
    }
}

package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataTypes;

/** Moves rows to the partitions in which Pig's reducers have them, where a script or its code can tell. */
final class Placement {
    private Placement() {}

    /** The rows in the parts that PARALLEL asks for. */
    static Lowered inParts(Workbench bench) {
        Ordering ordering = bench.rows().ordering();
        return ordering.placed() ? bench.rows() : clustered(bench, spreadOf(ordering), ordering.parts());
    }

    /**
     * The rows as a function or a {@code program} is to see them. Without PARALLEL, a program and whatever follows an
     * ORDER get Pig's few reducers, for they count and compare across rows. Other functions keep all cores busy.
     */
    static Lowered forUsersCode(Workbench bench, boolean program) {
        Ordering ordering = bench.rows().ordering();
        if (ordering.parts() > 0) {
            return inParts(bench);
        }
        if (ordering.keys().isEmpty() || (ordering.placed() && (ordering.total() || !program))) {
            return bench.rows();
        }
        return clustered(
                bench,
                program || ordering.total() ? spreadOf(ordering) : Step.Spread.ONE_IF_SMALL,
                Step.Cluster.AS_IN_PIG);
    }

    private static Step.Spread spreadOf(Ordering ordering) {
        return ordering.total() ? Step.Spread.BY_RANGE : Step.Spread.BY_HASH;
    }

    private static Lowered clustered(Workbench bench, Step.Spread spread, int partitions) {
        Ordering ordering = bench.rows().ordering();
        List<Step.SortKey> order = ordering.keysOn(bench);
        List<Step.SortKey> keys =
                ordering.part() != null ? List.of(new Step.SortKey(ordering.part(), true)) : ordering.keys();
        Step input = Reshaping.unsorted(bench.step());
        return bench.rows()
                .then(new Step.Cluster(
                        bench.origin(),
                        input,
                        keys,
                        order,
                        ordering.part() != null ? Step.Spread.BY_NUMBER : spread,
                        partitions))
                .ordered(ordering.inPlace());
    }

    /** The rows of an operator, with the part that its PARTITION BY chooses for each. */
    static Lowered partitioned(Translator translator, Relation node, Lowered rows) {
        int parts = rows.ordering().parts();
        if (!(node.origin().partitioner() instanceof FunctionCode partitioner) || parts <= 1) {
            return rows;
        }
        return key(node)
                .map(key -> {
                    Workbench bench = new Workbench(translator, node.origin(), rows);
                    Formula.Slot part = bench.slot(
                            "part",
                            partitioner.lower(
                                    node.origin(),
                                    List.of(
                                            bench.formula(key.castTo(Untyped.DYNAMIC)),
                                            Formula.of(key.type().kind().code()),
                                            Formula.of(parts)),
                                    DataTypes.IntegerType),
                            DataTypes.IntegerType);
                    return rows.then(bench.step()).ordered(rows.ordering().by(part));
                })
                .orElse(rows);
    }

    /** What Pig shuffles by, from a node's own columns. A CROSS has only keys of Pig's making. */
    private static Optional<Expression> key(Relation node) {
        if (node instanceof Relation.Join join
                && !join.replicated()
                && !join.sides().get(0).keys().isEmpty()) {
            int width = join.inputs().get(0).schema().columns().size();
            List<Expression> keys = new ArrayList<>();
            for (Expression left : join.sides().get(0).keys()) {
                Expression right = Expressions.replace(
                        join.sides().get(1).keys().get(keys.size()),
                        part -> part instanceof Expression.Column column
                                ? Optional.of(new Expression.Column(width + column.index(), column.type()))
                                : Optional.empty());
                keys.add(Expression.apply(Operation.COALESCE, left.type(), left, right));
            }
            return Optional.of(keys.size() == 1 ? keys.get(0) : Rows.tupleOf(keys));
        }
        if (node instanceof Relation.Group) {
            return Optional.of(Rows.field(node.schema(), 0));
        }
        return node instanceof Relation.Distinct ? Optional.of(Rows.whole(node.schema())) : Optional.empty();
    }
}

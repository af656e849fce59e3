package io.pigonspark.spark.program;

/** Tells what Spark may compute twice. */
public final class Repeatability {
    private Repeatability() {}

    /** Whether all that lies between a step and the shuffles or files beneath it gives the same rows again, unnoticed. */
    public static boolean ofLastStage(Step step) {
        if (step instanceof Step.Select select) {
            return select.computed().values().stream().allMatch(Repeatability::of) && ofLastStage(select.input());
        }
        if (step instanceof Step.PerPartition ours) {
            return ours.operator().isRepeatable() && (ours.operator().readsTwice() || ofLastStage(ours.input()));
        }
        if (step instanceof Step.Join join) {
            // Spark may broadcast either side, and then shuffles neither.
            return ofLastStage(join.left().step()) && ofLastStage(join.right().step());
        }
        if (step instanceof Step.Cluster cluster) {
            return (cluster.spread() != Step.Spread.IN_PLACE && cluster.spread() != Step.Spread.ONE_IF_SMALL)
                    || ofLastStage(cluster.input());
        }
        if (step instanceof Step.Aggregate aggregate) {
            return !aggregate.partial() || ofLastStage(aggregate.input());
        }
        if (step instanceof Step.Union union) {
            return union.inputs().stream().allMatch(Repeatability::ofLastStage);
        }
        if (step instanceof Step.Filter filter) {
            return ofLastStage(filter.input());
        }
        return !(step instanceof Step.Explode explode) || ofLastStage(explode.input());
    }

    /** Whether a step's rows are only read and worked on one by one, so that nothing keeps what a partial reading gives. */
    public static boolean comesStraightFromFiles(Step step) {
        if (step instanceof Step.Select select) {
            return select.computed().values().stream().allMatch(Repeatability::of)
                    && comesStraightFromFiles(select.input());
        }
        if (step instanceof Step.Union union) {
            return union.inputs().stream().allMatch(Repeatability::comesStraightFromFiles);
        }
        if (step instanceof Step.Filter filter) {
            return comesStraightFromFiles(filter.input());
        }
        return step instanceof Step.Explode explode
                ? comesStraightFromFiles(explode.input())
                : step instanceof Step.Scan;
    }

    public static boolean of(Formula formula) {
        return formula.flattened().stream()
                .noneMatch(part -> (part instanceof Formula.KernelCall call
                                && !call.kernel().isDeterministic())
                        || (part instanceof Formula.OverBag over
                                && !over.program().isRepeatable()));
    }
}

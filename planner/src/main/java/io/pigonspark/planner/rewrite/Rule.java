package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Relation;
import java.util.Optional;
import java.util.function.Predicate;

/** A change of plan that keeps its rows. */
public interface Rule {
    /** The node's replacement, if the rule applies. The node's inputs have been rewritten already. */
    Optional<Relation> rewrite(Relation node, Predicate<Relation> isShared);
}

package io.pigonspark.planner.rewrite;

import java.util.Optional;
import io.pigonspark.planner.plan.Relation;
/** A change of plan that keeps its rows. */
public interface Rule {
    /** The node's replacement, if the rule applies. The node's inputs have been rewritten already. */
    Optional<Relation> rewrite(Relation node);
}

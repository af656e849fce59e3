package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Relation;
import java.util.Optional;
import java.util.function.Predicate;

/** Lets a loader of the user's skip partitions, which Catalyst cannot ask it to. The FILTER stays. */
final class OfferFilterToLoader implements Rule {
    @Override
    public Optional<Relation> rewrite(Relation node, Predicate<Relation> isShared) {
        if (node instanceof Relation.Filter filter
                && filter.input() instanceof Relation.Load load
                && !isShared.test(load)) {
            return load.source()
                    .narrowed(filter.condition())
                    .map(source -> new Relation.Filter(
                            filter.origin(),
                            new Relation.Load(load.origin(), source, load.schema()),
                            filter.condition()));
        }
        return Optional.empty();
    }
}

package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Rebuild;
import io.pigonspark.planner.plan.Relation;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Applies the rules to a plan from its inputs up. A node that several share is rewritten once, and stays shared. */
public final class Rewriter {
    private final List<Rule> rules;
    private final IdentityHashMap<Relation, Relation> rewritten = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Integer> uses;
    private final Set<Relation> shared = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Rebuild rebuild = new Rebuild(this::rewrite, this::rewrite);

    public Rewriter(List<Rule> rules, List<Relation> outputs) {
        this.rules = List.copyOf(rules);
        this.uses = Plans.uses(outputs);
    }

    /** Only what is peculiar to Pig. Catalyst merges projections and pushes filters down. */
    public static List<Rule> standardRules() {
        return List.of(
                new CallInStages(),
                new FuseGroupWithFolds(),
                new FilterBeforeUsersCode(),
                new OfferFilterToLoader(),
                new DropNeedlessDistinct());
    }

    /** Those that code of the user's can notice. */
    public static List<Rule> rulesThatShow() {
        return List.of(new CallInStages(), new FilterBeforeUsersCode());
    }

    public Relation rewrite(Relation node) {
        Relation known = rewritten.get(node);
        if (known != null) {
            return known;
        }
        Relation result = rebuild.of(node);
        for (Rule rule : rules) {
            result = rule.rewrite(result, shared::contains).orElse(result);
            if (!result.schema().equals(node.schema())) {
                throw new IllegalStateException(
                        rule.getClass().getSimpleName() + " changed the schema of " + node.origin());
            }
        }
        rewritten.put(node, result);
        if (uses.getOrDefault(node, 1) > 1) {
            shared.add(result);
        }
        return result;
    }

    private Expression rewrite(Expression expression) {
        return rebuild.of(expression);
    }
}

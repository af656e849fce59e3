package io.pigonspark.planner.rewrite;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Rebuild;
import io.pigonspark.planner.plan.Relation;
import java.util.IdentityHashMap;
import java.util.List;

/** Applies the rules to a plan from its inputs up. A node that several share is rewritten once, and stays shared. */
public final class Rewriter {
    private final List<Rule> rules;
    private final IdentityHashMap<Relation, Relation> rewritten = new IdentityHashMap<>();
    private final Rebuild rebuild = new Rebuild(this::rewrite, this::rewrite);

    public Rewriter(List<Rule> rules) {
        this.rules = List.copyOf(rules);
    }

    /** Only what is peculiar to Pig. Catalyst merges projections and pushes filters down. */
    public static List<Rule> standardRules() {
        return List.of(new FuseGroupWithFolds());
    }

    public Relation rewrite(Relation node) {
        Relation known = rewritten.get(node);
        if (known != null) {
            return known;
        }
        Relation result = rebuild.of(node);
        for (Rule rule : rules) {
            result = rule.rewrite(result).orElse(result);
            if (!result.schema().equals(node.schema())) {
                throw new IllegalStateException(
                        rule.getClass().getSimpleName() + " changed the schema of " + node.origin());
            }
        }
        rewritten.put(node, result);
        return result;
    }

    private Expression rewrite(Expression expression) {
        return rebuild.of(expression);
    }
}

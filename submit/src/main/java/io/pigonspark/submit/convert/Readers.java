package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Who reads each relation of a script, and what they can tell of the order and the partitions of its rows. */
final class Readers {
    private final IdentityHashMap<Relation, List<Relation>> readers = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Integer> outputs = new IdentityHashMap<>();
    private final Set<Relation> asScalar = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Relation, Set<Need>> needs = new IdentityHashMap<>();

    /** What is needed of the rows that come out of a shuffle. */
    enum Need {
        /** All in the order of their keys, as from Pig's one reducer. */
        KEY_ORDER,
        /** In as many parts as PARALLEL asks for, if it does. */
        PARTS,
        /** Both, for a STORE whose files the script goes on to read. */
        IN_FILE_ORDER,
        /** Each task's in the order of their keys, for a function can remember the rows before. */
        FOR_FUNCTION,
        /** In Pig's few reducers, for a program counts and compares across rows. */
        FOR_PROGRAM
    }

    void addOutput(Relation output, Need need) {
        outputs.merge(output, 1, Integer::sum);
        add(output);
        (need == Need.IN_FILE_ORDER ? List.of(Need.KEY_ORDER, Need.PARTS) : List.of(need))
                .forEach(one -> need(output, one));
    }

    boolean isUsed(Relation node) {
        return readers.containsKey(node);
    }

    Set<Relation> nodes() {
        return readers.keySet();
    }

    List<Relation> of(Relation node) {
        return requireNonNull(readers.get(node));
    }

    boolean isOutput(Relation node) {
        return outputs.containsKey(node) || asScalar.contains(node);
    }

    int count(Relation node) {
        return of(node).size() + outputs.getOrDefault(node, 0) + (asScalar.contains(node) ? 1 : 0);
    }

    Set<Need> needsOf(Relation shuffle) {
        return needs.getOrDefault(shuffle, Set.of());
    }

    private void add(Relation node) {
        if (readers.putIfAbsent(node, new ArrayList<>()) != null) {
            return;
        }
        List<Relation> dependencies = Plans.dependencies(node);
        dependencies.forEach(this::add);
        node.inputs().forEach(input -> of(input).add(node));
        asScalar.addAll(dependencies.subList(node.inputs().size(), dependencies.size()));
        if (node instanceof Relation.Limit
                || (node instanceof Relation.Rank rank && rank.keys().isEmpty())) {
            need(node.inputs().get(0), Need.KEY_ORDER);
        } else if (node instanceof Relation.Streamed stream) {
            need(stream.input(), Need.FOR_PROGRAM);
        } else if ((node instanceof Relation.Project || node instanceof Relation.Filter)
                && Expressions.callsUsers(Expressions.parts(node))) {
            need(node.inputs().get(0), Need.FOR_FUNCTION);
        }
    }

    private void need(Relation node, Need need) {
        if (node instanceof Relation.Project
                || node instanceof Relation.Filter
                || node instanceof Relation.Explode
                || node instanceof Relation.Streamed
                || (node instanceof Relation.Join join && join.replicated() && need == Need.PARTS)) {
            need(node.inputs().get(0), need);
        } else {
            needs.computeIfAbsent(node, unseen -> EnumSet.noneOf(Need.class)).add(need);
        }
    }
}

package io.pigonspark.planner.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Walks whole plans. */
public final class Plans {
    private Plans() {}

    /** The relations that a node reads: its inputs, and those that its expressions use as scalars. */
    public static List<Relation> dependencies(Relation node) {
        Stream<Relation> scalars = Expressions.parts(node).stream()
                .flatMap(part ->
                        part instanceof Expression.Scalar scalar ? Stream.of(scalar.relation()) : Stream.empty());
        return Stream.concat(node.inputs().stream(), scalars).toList();
    }

    /** How many outputs and nodes read each relation. */
    public static IdentityHashMap<Relation, Integer> uses(List<Relation> outputs) {
        IdentityHashMap<Relation, Integer> uses = new IdentityHashMap<>();
        outputs.forEach(output -> countUse(output, uses));
        return uses;
    }

    private static void countUse(Relation relation, IdentityHashMap<Relation, Integer> uses) {
        if (uses.merge(relation, 1, Integer::sum) == 1) {
            dependencies(relation).forEach(input -> countUse(input, uses));
        }
    }

    /** A relation and all that it depends on, each once and after its own dependencies. */
    public static List<Relation> nodes(Relation root) {
        List<Relation> nodes = new ArrayList<>();
        collect(root, Collections.newSetFromMap(new IdentityHashMap<>()), nodes);
        return nodes;
    }

    /** The last node of each statement that leads to a relation, inputs first. */
    public static List<Relation> statements(Relation result) {
        List<Relation> nodes = nodes(result);
        Set<Relation> last = Collections.newSetFromMap(new IdentityHashMap<>());
        last.add(result);
        nodes.forEach(node -> node.inputs().stream()
                .filter(input -> !input.origin().equals(node.origin()))
                .forEach(last::add));
        return nodes.stream().filter(last::contains).toList();
    }

    private static void collect(Relation node, Set<Relation> seen, List<Relation> nodes) {
        if (seen.add(node)) {
            dependencies(node).forEach(input -> collect(input, seen, nodes));
            nodes.add(node);
        }
    }
}

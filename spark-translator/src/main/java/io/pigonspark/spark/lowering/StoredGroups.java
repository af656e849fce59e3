package io.pigonspark.spark.lowering;

import io.pigonspark.spark.nested.BagsAside;
import io.pigonspark.spark.nested.ClaimedBags;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructType;

/** A STORE of groups with their bags, which are written from the tasks that make them, and so can be of any size. */
public record StoredGroups(Lowered rows, ClaimedBags bags) {
    /** Rows that are few enough to be {@code inOneTask} get the order of Pig's one reducer. */
    public static Optional<StoredGroups> of(Lowered rows, boolean inOneTask) {
        TreeMap<Integer, GroupsBag> bags = new TreeMap<>();
        List<Slot> columns = new ArrayList<>(rows.columns());
        for (int i = 0; i < columns.size(); i++) {
            int column = i;
            GroupsBag.find(rows.step(), columns.get(i)).ifPresent(bag -> bags.put(column, bag));
        }
        if (bags.isEmpty()) {
            return Optional.empty();
        }
        Map<Integer, BagsAside.Claim> claims = new HashMap<>();
        bags.forEach((column, bag) -> {
            claims.put(column, bag.kernel());
            columns.set(column, bag.inRow());
        });
        ClaimedBags claimed = new ClaimedBags(columns.stream().map(Slot::type).toList(), claims);
        GroupsBag any = bags.firstEntry().getValue();
        columns.add(any.ticket());
        return inParts(rows, any, inOneTask)
                .map(step -> new StoredGroups(rows.then(step).with(columns), claimed));
    }

    /** No shuffle may follow the groups, so the one before them makes the parts, each in the order of its keys. */
    private static Optional<Step> inParts(Lowered rows, GroupsBag bag, boolean inOneTask) {
        Ordering ordering = rows.ordering();
        if (ordering.keys().isEmpty() || (ordering.parts() > 0 ? ordering.placed() : !inOneTask)) {
            return Optional.of(rows.step());
        }
        Step.Cluster cluster = (Step.Cluster) bag.group().input();
        boolean keysHaveOrder = cluster.keys().stream()
                .noneMatch(key ->
                        key.slot().type() instanceof StructType || key.slot().type() instanceof ArrayType);
        if (ordering.part() != null || !keysHaveOrder) {
            return Optional.empty();
        }
        return Optional.of(bag.over(
                new Step.Cluster(
                        cluster.origin(),
                        cluster.input(),
                        cluster.keys(),
                        cluster.keys(),
                        cluster.spread(),
                        Math.max(1, ordering.parts())),
                bag.group().operator()));
    }
}

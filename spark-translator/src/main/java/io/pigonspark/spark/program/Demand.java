package io.pigonspark.spark.program;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.program.Formula.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The columns that each step must give. Catalyst cannot prune through our own steps, nor for several outputs at once. */
public final class Demand {
    private final IdentityHashMap<Step, Set<Slot>> wanted = new IdentityHashMap<>();

    /** The columns of its bag that a nested program reads. */
    public static List<Slot> inputsOf(NestedProgram program) {
        Demand demand = new Demand();
        demand.need(program.last(), program.outputs());
        return demand.of(program.first());
    }

    /** The columns that an aggregate compares, to give these. */
    public static List<Slot> keysOf(Step.Aggregate aggregate, List<Slot> outputs) {
        Stream<Slot> extremes = outputs.stream()
                .flatMap(slot -> Stream.ofNullable(aggregate.merges().get(slot)))
                .flatMap(merge -> Stream.ofNullable(merge.first()))
                .map(Step.SortKey::slot);
        return Stream.concat(aggregate.keys().stream(), extremes).toList();
    }

    public List<Slot> of(Step step) {
        return List.copyOf(requireNonNull(wanted.get(step)));
    }

    public void need(Step step, Collection<Slot> slots) {
        boolean first = !wanted.containsKey(step);
        Set<Slot> known = wanted.computeIfAbsent(step, unseen -> new LinkedHashSet<>());
        List<Slot> fresh = slots.stream().filter(known::add).toList();
        if (first || !fresh.isEmpty()) {
            step.accept(new Propagation(fresh)).forEach(input -> need(input.step, input.slots));
        }
    }

    private record Need(Step step, Collection<Slot> slots) {}

    /** What a step needs of its inputs to give some more columns. */
    private final class Propagation implements Step.Visitor<List<Need>> {
        private final List<Slot> fresh;

        Propagation(List<Slot> fresh) {
            this.fresh = fresh;
        }

        private List<Need> from(Step input, Stream<? extends Formula> formulas) {
            List<Need> needs = new ArrayList<>();
            List<Slot> slots = new ArrayList<>();
            formulas.flatMap(formula -> formula.flattened().stream()).forEach(part -> {
                if (part instanceof Slot slot) {
                    slots.add(slot);
                } else if (part instanceof Formula.Subquery subquery) {
                    needs.add(new Need(subquery.step(), List.of(subquery.slot())));
                } else if (part instanceof Formula.OverBag over) {
                    needs.add(new Need(over.program().last(), over.program().outputs()));
                }
            });
            needs.add(new Need(input, slots));
            return needs;
        }

        private List<Need> passing(Step input, List<? extends Formula> reads) {
            return from(input, Stream.concat(fresh.stream(), reads.stream()));
        }

        @Override
        public List<Need> scan(Step.Scan scan) {
            return List.of();
        }

        @Override
        public List<Need> members(Step.Members members) {
            return List.of();
        }

        @Override
        public List<Need> select(Step.Select select) {
            return from(
                    select.input(), fresh.stream().map(slot -> select.computed().getOrDefault(slot, slot)));
        }

        @Override
        public List<Need> filter(Step.Filter filter) {
            return passing(filter.input(), List.of(filter.condition()));
        }

        @Override
        public List<Need> explode(Step.Explode explode) {
            return from(
                    explode.input(),
                    Stream.concat(
                            fresh.stream().filter(slot -> !slot.equals(explode.member())), Stream.of(explode.array())));
        }

        @Override
        public List<Need> sort(Step.Sort sort) {
            return passing(
                    sort.input(), sort.keys().stream().map(Step.SortKey::slot).toList());
        }

        @Override
        public List<Need> limit(Step.Limit limit) {
            return passing(limit.input(), List.of(limit.count()));
        }

        @Override
        public List<Need> distinct(Step.Distinct distinct) {
            return passing(distinct.input(), distinct.keys());
        }

        @Override
        public List<Need> aggregate(Step.Aggregate aggregate) {
            return passing(aggregate.input(), keysOf(aggregate, fresh));
        }

        @Override
        public List<Need> join(Step.Join join) {
            return Stream.of(join.left(), join.right())
                    .map(side -> new Need(
                            side.step(),
                            Stream.concat(fresh.stream().filter(side.columns()::contains), side.keys().stream())
                                    .toList()))
                    .toList();
        }

        @Override
        public List<Need> union(Step.Union union) {
            return union.inputs().stream().map(input -> new Need(input, fresh)).toList();
        }

        @Override
        public List<Need> cluster(Step.Cluster cluster) {
            return passing(
                    cluster.input(),
                    Stream.concat(cluster.keys().stream(), cluster.order().stream())
                            .map(Step.SortKey::slot)
                            .toList());
        }

        @Override
        public List<Need> perPartition(Step.PerPartition step) {
            return Stream.concat(
                            Stream.of(new Need(step.input(), step.reads())),
                            step.operator().programs().stream()
                                    .map(program -> new Need(program.last(), program.outputs())))
                    .toList();
        }

        @Override
        public List<Need> keep(Step.Keep keep) {
            return passing(keep.input(), List.of());
        }
    }
}

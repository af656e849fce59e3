package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Relation;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints ORDER and RANK, and the order in which any shuffle leaves its rows. */
final class SortPrinter {
    private final RelationPrinter relations;
    private final Vocabulary words;
    private final Casts casts;
    private final Readers readers;
    private final Function<Relation, Integer> defaultParallel;

    SortPrinter(
            RelationPrinter relations, Vocabulary words, Readers readers, Function<Relation, Integer> defaultParallel) {
        this.relations = relations;
        this.words = words;
        this.casts = words.casts;
        this.readers = readers;
        this.defaultParallel = defaultParallel;
    }

    Frame order(Relation.Order order) {
        Frame rows = relations.plain(order.input()).forReadingTwice();
        return placed(order, rows, directed(rows, order.keys()));
    }

    private List<Code> directed(Frame rows, List<Relation.SortKey> keys) {
        return keys.stream()
                .map(key -> {
                    Code form = casts.forOrder(
                            relations.over(rows).of(key.value()), key.value().type());
                    return key.ascending() ? form : Py.spark("desc", form);
                })
                .toList();
    }

    Frame rank(Relation.Rank rank) {
        Frame input = relations.plain(rank.input()).exact().forReadingTwice();
        Frame rows = rank.keys().isEmpty() ? input : placed(rank, input, directed(input, rank.keys()));
        String name = rows.unused("rank");
        List<Code> arguments = new ArrayList<>(List.of(rows.code(), Literals.of(name)));
        if (!rank.keys().isEmpty()) {
            arguments.add(Code.keyword(
                    "ties",
                    Code.list(Py.byName(rank.keys().stream()
                            .map(key -> casts.forOrder(
                                    relations.over(rows).of(key.value()),
                                    key.value().type()))
                            .toList()))));
        }
        if (rank.dense()) {
            arguments.add(Code.keyword("dense", Literals.of(true)));
        }
        List<String> names =
                Stream.concat(rows.names().stream(), Stream.of(name)).toList();
        return rows.shuffled(Py.pig("rank", arguments), Frame.Order.SORTED)
                .with(names.stream().map(Py::col).toList(), names);
    }

    /** Puts the rows of a shuffle where Pig's reducers would have them, as far as anything can tell. */
    Frame placed(Relation node, Frame rows, List<Code> keys) {
        Set<Readers.Need> needs = readers.needsOf(node);
        List<Code> order = Py.byName(keys);
        boolean total = node instanceof Relation.Order
                || node instanceof Relation.Rank
                || needs.contains(Readers.Need.KEY_ORDER);
        int parallel = node.origin().parallel() > 0 ? node.origin().parallel() : defaultParallel.apply(node);
        if (node.origin().partitioner() != null && parallel > 1) {
            throw Converter.refusal(node.origin().span(), "PARTITION BY");
        }
        Code parts = parallel > 0 && needs.stream().anyMatch(need -> need != Readers.Need.KEY_ORDER)
                ? words.symbols.number(parallel)
                : needs.contains(Readers.Need.FOR_PROGRAM)
                                || (needs.contains(Readers.Need.FOR_FUNCTION) && node instanceof Relation.Order)
                        ? Py.pig("reducers")
                        : null;
        if (parts != null) {
            Code spread = rows.code()
                    .method(
                            total ? "repartitionByRange" : "repartition",
                            Stream.concat(Stream.of(parts), order.stream()).toList());
            return rows.shuffled(
                    spread.method("sortWithinPartitions", order), total ? Frame.Order.SORTED : Frame.Order.NONE);
        }
        if (total) {
            return rows.shuffled(rows.code().method("orderBy", order), Frame.Order.JUST_SORTED);
        }
        return needs.contains(Readers.Need.FOR_FUNCTION)
                ? rows.then(rows.code().method("sortWithinPartitions", order))
                : rows;
    }
}

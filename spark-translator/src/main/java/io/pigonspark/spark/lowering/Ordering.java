package io.pigonspark.spark.lowering;

import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.program.Step;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The order in which Pig has a relation's rows: that of an ORDER, or that of the keys which its reducers went through.
 * The key columns ride along unseen, and cost nothing unless the order is asked for.
 *
 * @param total whether it is an ORDER's, which holds across part files
 * @param expanded whether a FLATTEN has since made several rows of one, whose own order counts too
 * @param parts the number of part files that the script asks for, or 0
 * @param placed whether the rows already are where code of the user's is to see them, and so in those parts
 * @param part a column with the part that a partitioner has chosen
 */
public record Ordering(
        List<Step.SortKey> keys,
        boolean total,
        boolean expanded,
        int parts,
        boolean placed,
        Formula.@Nullable Slot part) {
    static final Ordering NONE = new Ordering(List.of(), false, false, 0);

    Ordering(List<Step.SortKey> keys, boolean total, boolean expanded, int parts) {
        this(keys, total, expanded, parts, false, null);
    }

    static Ordering byKeys(List<Formula.Slot> keys, int parts) {
        return new Ordering(
                keys.stream().map(key -> new Step.SortKey(key, true)).toList(), false, false, parts);
    }

    Ordering afterFlatten() {
        return new Ordering(keys, total, true, parts, placed, part);
    }

    Ordering inParts(int count) {
        return new Ordering(keys, total, expanded, count);
    }

    Ordering inPlace() {
        return new Ordering(keys, total, expanded, parts, true, part);
    }

    Ordering by(Formula.Slot chosenPart) {
        return new Ordering(keys, total, expanded, parts, false, chosenPart);
    }

    /** For rows that stay where they are, but lose their unseen columns. */
    Ordering withoutKeys() {
        return NONE.inParts(parts).inPlace();
    }

    /** The keys that put the bench's rows into this order again. */
    List<Step.SortKey> keysOn(Workbench bench) {
        if (!expanded || keys.isEmpty()) {
            return keys;
        }
        Formula.Slot position = bench.slot("position", SparkFunction.ROW_POSITION.of(), DataTypes.LongType);
        return Stream.concat(keys.stream(), Stream.of(new Step.SortKey(position, true)))
                .toList();
    }
}

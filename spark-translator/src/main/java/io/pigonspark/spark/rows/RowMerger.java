package io.pigonspark.spark.rows;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Merges rows into the entries of a table, as a {@link Combiner} says. */
final class RowMerger {
    private final RowTable table;
    private final int[] longSums;
    private final int[] doubleSums;
    private final Extreme[] extremes;
    private final RowSplicer splicer;

    private static final class Extreme {
        final int by;
        final RowOrder order;
        final boolean[] taken;
        /** Whether it takes only the number that it compares, which needs no new row. */
        final boolean isNumber;

        Extreme(Combiner.Extreme extreme, int width) {
            by = extreme.by().column();
            order = RowOrder.of(List.of(extreme.by()));
            taken = new boolean[width];
            extreme.columns().forEach(column -> taken[column] = true);
            isNumber = extreme.columns().equals(List.of(by))
                    && UnsafeRow.isFixedLength(extreme.by().type());
        }
    }

    RowMerger(Combiner combiner, RowTable table) {
        this.table = table;
        this.longSums = sums(combiner, DataTypes.LongType);
        this.doubleSums = sums(combiner, DataTypes.DoubleType);
        this.extremes = combiner.extremes().stream()
                .map(extreme -> new Extreme(extreme, combiner.types().size()))
                .toArray(Extreme[]::new);
        this.splicer = new RowSplicer(combiner.types());
    }

    private static int[] sums(Combiner combiner, DataType type) {
        return combiner.sums().stream()
                .filter(column -> combiner.types().get(column).equals(type))
                .mapToInt(column -> column)
                .toArray();
    }

    /** Gives false if the row has a new key, for which there is no room. */
    boolean add(UnsafeRow row, int hash) {
        int entry = table.add(row, hash);
        if (entry >= 0) {
            merge(entry, row);
        }
        return entry != RowTable.FULL;
    }

    private void merge(int entry, UnsafeRow row) {
        UnsafeRow held = table.get(entry);
        // The slot of a null holds zero.
        for (int column : longSums) {
            if (!row.isNullAt(column)) {
                held.setLong(column, held.getLong(column) + row.getLong(column));
            }
        }
        for (int column : doubleSums) {
            if (!row.isNullAt(column)) {
                held.setDouble(column, held.getDouble(column) + row.getDouble(column));
            }
        }
        for (Extreme extreme : extremes) {
            if (!row.isNullAt(extreme.by) && (held.isNullAt(extreme.by) || extreme.order.compare(row, held) < 0)) {
                if (extreme.isNumber) {
                    held.setLong(extreme.by, row.getLong(extreme.by));
                } else {
                    table.replace(entry, splicer.splice(row, extreme.taken, held));
                    held = table.get(entry);
                }
            }
        }
    }
}

package io.pigonspark.spark.nested;

import io.pigonspark.spark.rows.MemoryShare;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.rows.RowSorter;
import io.pigonspark.spark.rows.RowTable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** A nested DISTINCT. It passes a new key on at once while its table has room, and sorts the rows of any later ones. */
public record DistinctStage(int width, List<RowOrder.Key> keys) implements Stage {
    @Override
    public RowSink into(RowSink next) {
        RowOrder order = RowOrder.grouping(keys);
        RowTable seen = new RowTable(width, order, MemoryShare.nested());
        return new RowSink() {
            private @Nullable RowSorter overflow;

            @Override
            public void accept(InternalRow row) {
                int entry = seen.add((UnsafeRow) row);
                if (entry == RowTable.ADDED) {
                    next.accept(row);
                } else if (entry == RowTable.FULL) {
                    if (overflow == null) {
                        overflow = new RowSorter(width, order, MemoryShare.nested());
                    }
                    overflow.add((UnsafeRow) row);
                }
            }

            @Override
            public void end() {
                if (overflow != null) {
                    passUnique(overflow.sorted());
                }
                seen.clear();
                next.end();
            }

            private void passUnique(Iterator<UnsafeRow> rows) {
                UnsafeRow last = null;
                while (rows.hasNext()) {
                    UnsafeRow row = rows.next();
                    if (last == null || !order.same(last, row)) {
                        last = row.copy();
                        next.accept(row);
                    }
                }
            }
        };
    }
}

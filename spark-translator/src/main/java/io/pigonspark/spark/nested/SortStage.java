package io.pigonspark.spark.nested;

import java.util.ArrayList;
import java.util.Comparator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.catalyst.InternalRow;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.io.Serializable;
import io.pigonspark.spark.value.Values;
/** A nested ORDER. Where a LIMIT follows, it holds no more than about twice the rows that are wanted. */
public record SortStage(List<Key> keys, long wanted) implements Stage {
    private static final int SLACK = 16;

    /** A column in its key form. */
    public record Key(int column, DataType type, boolean ascending) implements Serializable {
        Comparator<InternalRow> order() {
            Comparator<Object> values = Comparator.nullsFirst(Values.order(type));
            Comparator<InternalRow> rows = (a, b) -> values.compare(Values.get(a, column, type), Values.get(b, column, type));
            return ascending ? rows : rows.reversed();
        }
    }

    @Override
    public RowSink into(RowSink next) {
        Comparator<InternalRow> order = keys.stream().map(Key::order).reduce(Comparator::thenComparing).orElseThrow();
        return new RowSink() {
            private final List<InternalRow> rows = new ArrayList<>();
            private @Nullable InternalRow firstUnwanted;

            @Override
            public void accept(InternalRow row) {
                if (firstUnwanted == null || order.compare(row, firstUnwanted) < 0) {
                    rows.add(row.copy());
                    if ((rows.size() - SLACK) / 2 > wanted) {
                        trim();
                    }
                }
            }

            @Override
            public void end() {
                trim();
                rows.forEach(next::accept);
                rows.clear();
                firstUnwanted = null;
                next.end();
            }

            private void trim() {
                rows.sort(order);
                if (rows.size() > wanted) {
                    firstUnwanted = rows.get((int) wanted);
                    rows.subList((int) wanted, rows.size()).clear();
                }
            }
        };
    }
}

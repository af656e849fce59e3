package io.pigonspark.spark.nested;

import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** One step of a nested program, in a form that can travel to executors. */
public interface Stage extends Serializable {
    RowSink into(RowSink next);

    static Stage select(RowProjection columns) {
        return next -> {
            Function<InternalRow, UnsafeRow> project = columns.open();
            return streaming(next, row -> next.accept(project.apply(row)));
        };
    }

    static Stage filter(RowProjection condition) {
        return next -> {
            Function<InternalRow, UnsafeRow> test = condition.open();
            return streaming(next, row -> {
                UnsafeRow verdict = test.apply(row);
                if (!verdict.isNullAt(0) && verdict.getBoolean(0)) {
                    next.accept(row);
                }
            });
        };
    }

    /** Gives each row with one more column, once for each member of its array. */
    static Stage explode(int array, DataType memberType) {
        return next -> streaming(next, row -> {
            ArrayData members = row.getArray(array);
            for (int i = 0; i < members.numElements(); i++) {
                next.accept(new JoinedRow(row, Values.row(Values.get(members, i, memberType))));
            }
        });
    }

    /** Sorts and DISTINCTs work on the bytes of a row, which one that is an object does not have yet. */
    static Stage inBytes(RowProjection columns) {
        return next -> streaming(next, new Consumer<>() {
            private @Nullable Function<InternalRow, UnsafeRow> project;

            @Override
            public void accept(InternalRow row) {
                if (project == null && !(row instanceof UnsafeRow)) {
                    project = columns.open();
                }
                next.accept(project == null ? row : project.apply(row));
            }
        });
    }

    static Stage limit(long count) {
        return next -> new RowSink() {
            private long passed;

            @Override
            public void accept(InternalRow row) {
                if (passed++ < count) {
                    next.accept(row);
                }
            }

            @Override
            public void end() {
                passed = 0;
                next.end();
            }
        };
    }

    static Stage failing(DataError fault) {
        return next -> streaming(next, row -> {
            throw fault;
        });
    }

    private static RowSink streaming(RowSink next, Consumer<InternalRow> each) {
        return new RowSink() {
            @Override
            public void accept(InternalRow row) {
                each.accept(row);
            }

            @Override
            public void end() {
                next.end();
            }
        };
    }
}

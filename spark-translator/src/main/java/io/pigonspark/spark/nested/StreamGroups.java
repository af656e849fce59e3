package io.pigonspark.spark.nested;

import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates nested programs on groups, as their rows stream by in key order. An input row begins with the key forms, and
 * an output row is the carried columns of a group's first row and then one result for each program.
 *
 * @param keyTypes the types of the key forms
 * @param carried the places of the columns that make the group's key
 * @param sideColumn the place of the number of the input that a row came from, or -1 if there is only one
 * @param sides the input that each program reads
 */
public record StreamGroups(
        List<DataType> keyTypes,
        List<Carried> carried,
        int sideColumn,
        List<Integer> sides,
        List<NestedProgram> programs)
        implements PartitionOperator {
    /** A column to pass on. */
    public record Carried(int column, DataType type) implements Serializable {}

    @Override
    public UnaryOperator<JavaRDD<InternalRow>> prepare(Function<NestedProgram, BagEvaluator> compiler, CallSite site) {
        Task task = new Task(
                keyTypes,
                carried,
                sideColumn,
                sides,
                programs.stream().map(compiler).toList());
        return rows -> rows.mapPartitions(partition -> new Groups(task, partition));
    }

    private record Task(
            List<DataType> keyTypes,
            List<Carried> carried,
            int sideColumn,
            List<Integer> sides,
            List<BagEvaluator> evaluators)
            implements Serializable {}

    private static final class Groups implements Iterator<InternalRow> {
        private final Task task;
        private final Iterator<InternalRow> rows;
        private final RowOrder keys;
        private final int[] sides;
        private final BagEvaluator.Run[] runs;
        private @Nullable InternalRow pending;

        Groups(Task task, Iterator<InternalRow> rows) {
            this.task = task;
            this.rows = rows;
            this.keys = RowOrder.of(RowOrder.leading(task.keyTypes));
            this.sides = task.sides.stream().mapToInt(side -> side).toArray();
            this.runs = task.evaluators.stream().map(BagEvaluator::open).toArray(BagEvaluator.Run[]::new);
            this.pending = rows.hasNext() ? rows.next() : null;
        }

        @Override
        public boolean hasNext() {
            return pending != null;
        }

        @Override
        public InternalRow next() {
            if (pending == null) {
                throw new NoSuchElementException();
            }
            UnsafeRow first = (UnsafeRow) pending.copy();
            do {
                int side = task.sideColumn < 0 ? 0 : pending.getInt(task.sideColumn);
                for (int i = 0; i < runs.length; i++) {
                    if (sides[i] == side) {
                        runs[i].add(pending);
                    }
                }
                pending = rows.hasNext() ? rows.next() : null;
            } while (pending != null && keys.same(first, (UnsafeRow) pending));

            List<Carried> carried = task.carried;
            Object[] columns = new Object[carried.size() + runs.length];
            Arrays.setAll(
                    columns,
                    i -> i < carried.size()
                            ? Values.get(first, carried.get(i).column, carried.get(i).type)
                            : runs[i - carried.size()].finish());
            return new GenericInternalRow(columns);
        }
    }
}

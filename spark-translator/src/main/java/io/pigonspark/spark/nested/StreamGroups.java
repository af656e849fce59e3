package io.pigonspark.spark.nested;

import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.value.Iterators;
import io.pigonspark.spark.value.LargeBag;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates nested programs on groups, as their rows stream by in key order. An input row begins with the key forms, and
 * an output row is the carried columns of a group's first row then one result for each program, and then the ticket for the {@link BagsAside}.
 *
 * @param keyTypes the types of the key forms
 * @param carried the places of the columns that make the group's key
 * @param sideColumn the place of the number of the input that a row came from, or -1 if there is only one
 * @param sides the input that each program reads
 * @param flattened the programs whose bags are only flattened, so that a large one can come in pieces, a row for each
 */
public record StreamGroups(
        List<DataType> keyTypes,
        List<Carried> carried,
        int sideColumn,
        List<Integer> sides,
        List<NestedProgram> programs,
        List<Integer> flattened)
        implements PartitionOperator {
    /** A column to pass on. */
    public record Carried(int column, DataType type) implements Serializable {}

    public StreamGroups inPieces(int program) {
        return new StreamGroups(
                keyTypes,
                carried,
                sideColumn,
                sides,
                programs,
                Stream.concat(flattened.stream(), Stream.of(program)).toList());
    }

    @Override
    public UnaryOperator<JavaRDD<InternalRow>> prepare(Function<NestedProgram, BagEvaluator> compiler, CallSite site) {
        Task task = new Task(
                keyTypes,
                carried,
                sideColumn,
                sides,
                programs.stream().map(compiler).toList(),
                flattened);
        return rows -> rows.mapPartitions(partition -> new Groups(task, partition));
    }

    private record Task(
            List<DataType> keyTypes,
            List<Carried> carried,
            int sideColumn,
            List<Integer> sides,
            List<BagEvaluator> evaluators,
            List<Integer> flattened)
            implements Serializable {}

    private static final class Groups implements Iterator<InternalRow> {
        private final Task task;
        private final Iterator<InternalRow> rows;
        private final RowOrder keys;
        private final int[] sides;
        private final BagEvaluator.Run[] runs;
        private final BagsAside aside = new BagsAside();
        private @Nullable InternalRow pending;

        /** The rows that are left of the last group. */
        private Iterator<Object[]> pieces = Collections.emptyIterator();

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
            boolean hasNext = pending != null || pieces.hasNext();
            if (!hasNext) {
                aside.release();
            }
            return hasNext;
        }

        @Override
        public InternalRow next() {
            if (pieces.hasNext()) {
                return new GenericInternalRow(pieces.next());
            }
            if (pending == null) {
                throw new NoSuchElementException();
            }
            aside.release();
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
            Object[] columns = new Object[carried.size() + runs.length + 1];
            for (int i = 0; i < carried.size(); i++) {
                columns[i] = Values.get(first, carried.get(i).column, carried.get(i).type);
            }
            for (int i = 0; i < runs.length; i++) {
                Object result = runs[i].finish();
                if (result instanceof LargeBag bag) {
                    aside.put(i, runs.length, bag);
                } else {
                    columns[carried.size() + i] = result;
                }
            }
            columns[columns.length - 1] = aside.ticket();
            if (aside.ticket() == BagsAside.NO_TICKET) {
                return new GenericInternalRow(columns);
            }
            pieces = inPieces(columns);
            return next();
        }

        /** The row once for each combination of the pieces of its large flattened bags. */
        private Iterator<Object[]> inPieces(Object[] columns) {
            Iterator<Object[]> combinations = Collections.singleton(columns).iterator();
            for (int program : task.flattened) {
                LargeBag bag = aside.get(program);
                int column = task.carried.size() + program;
                combinations = bag == null
                        ? combinations
                        : Iterators.flatMapped(
                                combinations,
                                row -> Iterators.mapped(bag.pieces(), piece -> {
                                    Object[] copy = row.clone();
                                    copy[column] = piece;
                                    return copy;
                                }));
            }
            return combinations;
        }
    }
}

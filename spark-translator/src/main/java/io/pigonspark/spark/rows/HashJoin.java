package io.pigonspark.spark.rows;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Joins the rows of one partition, which begin with their keys. One side is held, and the other streams by. Where the held
 * side outgrows its memory, the other is set aside on disk and streams by each part of it.
 */
public record HashJoin(List<DataType> keyTypes, Side held, Side streamed, boolean holdsLeft) implements Serializable {
    /** A row of a {@code preserved} side that matches none is given too, beside nulls. */
    public record Side(int width, boolean preserved) implements Serializable {}

    public Iterator<InternalRow> join(Iterator<UnsafeRow> heldRows, Iterator<UnsafeRow> streamedRows) {
        return join(heldRows, streamedRows, MemoryShare.whole());
    }

    Iterator<InternalRow> join(Iterator<UnsafeRow> heldRows, Iterator<UnsafeRow> streamedRows, MemoryShare memory) {
        return new Run(heldRows, streamedRows, memory);
    }

    private final class Run implements Iterator<InternalRow> {
        private final RowOrder keys = RowOrder.of(RowOrder.leading(keyTypes));
        private final Optional<TaskContext> task = Optional.ofNullable(TaskContext.get());
        private final JoinTable table;
        private final Iterator<UnsafeRow> heldRows;
        private final @Nullable SpilledRun setAside;
        private final InternalRow noHeld = new GenericInternalRow(held.width);
        private final InternalRow noStreamed = new GenericInternalRow(streamed.width);
        private final JoinedRow joined = new JoinedRow();
        private final BitSet matchedHeld = new BitSet();
        /** By their places, the streamed rows that an earlier part has matched. */
        private final BitSet matchedBefore = new BitSet();

        private Iterator<UnsafeRow> streamedRows;
        private boolean isLastPart;
        private UnsafeRow row = new UnsafeRow();
        private long place;
        private int match = JoinTable.NONE;
        private int unmatchedFrom;
        private boolean isReady;

        Run(Iterator<UnsafeRow> heldRows, Iterator<UnsafeRow> streamedRows, MemoryShare memory) {
            this.heldRows = heldRows;
            this.table = new JoinTable(held.width, keys, memory);
            table.fill(heldRows);
            this.isLastPart = !heldRows.hasNext();
            this.setAside = isLastPart ? null : new SpilledRun(streamed.width, streamedRows);
            this.streamedRows = setAside == null ? streamedRows : setAside.read(false);
        }

        @Override
        public boolean hasNext() {
            while (!isReady) {
                // A hot key's pairs can be many, and a FILTER may pass none of them on.
                task.ifPresent(TaskContext::killTaskIfInterrupted);
                isReady = nextOfStreamed() || nextUnmatchedHeld();
                if (!isReady && !beginNextPart()) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public InternalRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            isReady = false;
            return joined;
        }

        private boolean nextOfStreamed() {
            match = match == JoinTable.NONE ? match : table.after(match, row);
            while (match == JoinTable.NONE && streamedRows.hasNext()) {
                row = streamedRows.next();
                match = keys.hasNull(row) ? JoinTable.NONE : table.first(row);
                if (streamed.preserved && matchesNoPart()) {
                    pair(row, noHeld);
                    return true;
                }
            }
            if (match == JoinTable.NONE) {
                return false;
            }
            if (held.preserved) {
                matchedHeld.set(match);
            }
            pair(row, table.get(match));
            return true;
        }

        private void pair(InternalRow ofStreamed, InternalRow ofHeld) {
            joined.apply(holdsLeft ? ofHeld : ofStreamed, holdsLeft ? ofStreamed : ofHeld);
        }

        private boolean matchesNoPart() {
            if (setAside == null) {
                return match == JoinTable.NONE;
            }
            int index = Math.toIntExact(place++);
            if (match != JoinTable.NONE) {
                matchedBefore.set(index);
            }
            return isLastPart && !matchedBefore.get(index);
        }

        private boolean nextUnmatchedHeld() {
            int entry = held.preserved ? matchedHeld.nextClearBit(unmatchedFrom) : table.size();
            if (entry >= table.size()) {
                return false;
            }
            unmatchedFrom = entry + 1;
            pair(noStreamed, table.get(entry));
            return true;
        }

        private boolean beginNextPart() {
            if (isLastPart) {
                return false;
            }
            table.fill(heldRows);
            isLastPart = !heldRows.hasNext();
            streamedRows = requireNonNull(setAside).read(isLastPart);
            matchedHeld.clear();
            unmatchedFrom = 0;
            place = 0;
            return true;
        }
    }
}

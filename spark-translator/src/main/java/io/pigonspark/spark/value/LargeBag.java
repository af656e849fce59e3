package io.pigonspark.spark.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.jspecify.annotations.Nullable;

/**
 * A bag whose rows lie on disk. Read from first to last, it takes no memory. Any other use makes a plain array of it,
 * through the one accessor that its superclass reads.
 */
public final class LargeBag extends GenericArrayData implements AutoCloseable {
    private static final int ROWS_PER_PIECE = 10_000;

    private final int size;
    private final transient Iterable<InternalRow> rows;
    private final transient List<Runnable> releases = new ArrayList<>();
    private transient Iterator<InternalRow> cursor = Collections.emptyIterator();
    private int position;
    private Object @Nullable [] whole;

    /** Each pass over the rows gives objects of its own. */
    public LargeBag(long size, Iterable<InternalRow> rows) {
        super(new Object[0]);
        if (size > Integer.MAX_VALUE) {
            throw new DataError(
                    "a bag has " + size + " tuples, which is more than one value can hold", "aggregate it instead");
        }
        this.size = (int) size;
        this.rows = rows;
    }

    /** The value itself, or a plain array in place of a large bag, which is closed. */
    public static @Nullable Object inMemory(@Nullable Object value) {
        if (!(value instanceof LargeBag bag)) {
            return value;
        }
        try (bag) {
            return new GenericArrayData(bag.array());
        }
    }

    public LargeBag onClose(Runnable release) {
        releases.add(release);
        return this;
    }

    /** The rows, as plain arrays of a few each. */
    public Iterator<ArrayData> pieces() {
        Iterator<InternalRow> all = rows.iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return all.hasNext();
            }

            @Override
            public ArrayData next() {
                List<InternalRow> piece = new ArrayList<>();
                do {
                    piece.add(all.next());
                } while (piece.size() < ROWS_PER_PIECE && all.hasNext());
                return Values.array(piece);
            }
        };
    }

    @Override
    public int numElements() {
        return size;
    }

    @Override
    public boolean isNullAt(int index) {
        return false;
    }

    @Override
    public InternalRow getStruct(int index, int width) {
        if (whole != null || (index != 0 && index != position)) {
            return (InternalRow) array()[index];
        }
        cursor = index == 0 ? rows.iterator() : cursor;
        position = index + 1;
        return cursor.next();
    }

    @Override
    public Object[] array() {
        if (whole == null) {
            Iterator<InternalRow> all = rows.iterator();
            Object[] read = new Object[size];
            Arrays.setAll(read, i -> all.next());
            whole = read;
        }
        return whole;
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}

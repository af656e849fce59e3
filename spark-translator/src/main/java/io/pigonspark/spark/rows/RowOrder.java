package io.pigonspark.spark.rows;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.value.KeyEncoder;
import java.io.Serializable;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.Platform;

/**
 * Order, equality and hash of rows by some of their columns, which hold key forms. A key is read as a run of words that
 * compare without sign, so that rows can be sorted by radix with no copy of their keys. Nulls are the least values.
 */
public final class RowOrder implements Serializable {
    private static final int BYTES_IN_WORD = 7;
    private static final long MORE_BYTES = BYTES_IN_WORD + 2;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final int[] columns;
    private final Form[] forms;
    private final long[] flips;
    /** 1 if the first key is the hash of the others. */
    private final int firstColumnKey;

    /** A column to compare. A struct or an array has an equality, but its order means nothing. */
    public record Key(int column, DataType type, boolean ascending) implements Serializable {}

    private enum Form {
        HASH,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES
    }

    static {
        if (!ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)) {
            throw new UnsupportedOperationException("pig-on-spark needs a little-endian processor");
        }
    }

    private RowOrder(List<Key> keys, boolean hashFirst) {
        firstColumnKey = hashFirst ? 1 : 0;
        columns = new int[firstColumnKey + keys.size()];
        forms = new Form[columns.length];
        flips = new long[columns.length];
        Arrays.fill(forms, Form.HASH);
        for (int key = firstColumnKey; key < columns.length; key++) {
            Key given = keys.get(key - firstColumnKey);
            columns[key] = given.column;
            forms[key] = formOf(given.type);
            flips[key] = given.ascending ? 0 : -1;
        }
    }

    public static RowOrder of(List<Key> keys) {
        return new RowOrder(keys, false);
    }

    /** An order that only brings equal keys together, and is quicker to sort by. */
    public static RowOrder grouping(List<Key> keys) {
        return new RowOrder(keys, !keys.isEmpty());
    }

    /** The first columns of a row, ascending. */
    public static List<Key> leading(List<DataType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> new Key(i, types.get(i), true))
                .toList();
    }

    private static Form formOf(DataType type) {
        if (!UnsafeRow.isFixedLength(type)) {
            return Form.BYTES;
        }
        return requireNonNull(
                Map.of(
                                DataTypes.BooleanType,
                                Form.BOOLEAN,
                                DataTypes.IntegerType,
                                Form.INT,
                                DataTypes.LongType,
                                Form.LONG,
                                DataTypes.FloatType,
                                Form.FLOAT,
                                DataTypes.DoubleType,
                                Form.DOUBLE)
                        .get(type),
                () -> "no key form: " + type);
    }

    public int compare(UnsafeRow a, UnsafeRow b) {
        for (int key = 0; key < columns.length; key++) {
            long word;
            int depth = 0;
            do {
                word = word(a, key, depth);
                long other = word(b, key, depth);
                if (word != other) {
                    return Long.compareUnsigned(word, other);
                }
            } while (continues(word, key, depth++));
        }
        return 0;
    }

    public boolean same(UnsafeRow a, UnsafeRow b) {
        for (int key = firstColumnKey; key < columns.length; key++) {
            int column = columns[key];
            // Spark leaves zeros in the slot of a null, in the rest of a boolean's slot and after the last byte.
            if (a.isNullAt(column) != b.isNullAt(column)
                    || !(forms[key] == Form.BYTES ? sameBytes(a, b, column) : number(a, key) == number(b, key))) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameBytes(UnsafeRow a, UnsafeRow b, int column) {
        long first = a.getLong(column);
        long second = b.getLong(column);
        if ((int) first != (int) second) {
            return false;
        }
        for (int i = 0; i < (int) first; i += Long.BYTES) {
            if (read(a, (first >>> Integer.SIZE) + i) != read(b, (second >>> Integer.SIZE) + i)) {
                return false;
            }
        }
        return true;
    }

    public boolean hasNull(UnsafeRow row) {
        for (int key = firstColumnKey; key < columns.length; key++) {
            if (row.isNullAt(columns[key])) {
                return true;
            }
        }
        return false;
    }

    /** The high half chooses partitions, so whatever works inside of one takes the low half. */
    public long hash(UnsafeRow row) {
        long hash = MIXER;
        for (int key = firstColumnKey; key < columns.length; key++) {
            if (forms[key] == Form.BYTES) {
                long slot = row.getLong(columns[key]);
                hash = mix(hash, slot << Integer.SIZE);
                for (int i = 0; i < (int) slot; i += Long.BYTES) {
                    hash = mix(hash, read(row, (slot >>> Integer.SIZE) + i));
                }
            } else {
                hash = mix(hash, row.isNullAt(columns[key]) ? MIXER : number(row, key));
            }
        }
        return mix(hash, 0);
    }

    private static long mix(long hash, long word) {
        long value = hash ^ word;
        return (value * MIXER) ^ Math.multiplyHigh(value, MIXER);
    }

    /** A word that decides the order wherever it differs. */
    public long firstWord(UnsafeRow row) {
        return columns.length == 0 ? 0 : word(row, 0, 0);
    }

    int keyCount() {
        return columns.length;
    }

    boolean isHash(int key) {
        return key < firstColumnKey;
    }

    long word(UnsafeRow row, int key, int depth) {
        Form form = forms[key];
        int column = columns[key];
        if (form == Form.HASH) {
            return Integer.toUnsignedLong((int) hash(row));
        }
        if (row.isNullAt(column)) {
            return flips[key];
        }
        if (form == Form.BYTES) {
            return flips[key] ^ wordOfBytes(row, row.getLong(column), depth);
        }
        return flips[key] ^ (depth > 0 ? 1 : number(row, key) ^ Long.MIN_VALUE);
    }

    /** A long that is equal, and ordered, as the value is. */
    private long number(UnsafeRow row, int key) {
        Form form = forms[key];
        int column = columns[key];
        if (form == Form.DOUBLE || form == Form.FLOAT) {
            return KeyEncoder.sortableBits(Double.doubleToRawLongBits(
                    KeyEncoder.normalize(form == Form.DOUBLE ? row.getDouble(column) : row.getFloat(column))));
        }
        return form == Form.INT ? row.getInt(column) : row.getLong(column);
    }

    /** Whether rows that agree up to this word can still differ in the same key. The least long begins as null does. */
    boolean continues(long word, int key, int depth) {
        long ascending = word ^ flips[key];
        return forms[key] == Form.BYTES
                ? (ascending & 0xFF) == MORE_BYTES
                : forms[key] == Form.LONG && ascending == 0 && depth == 0;
    }

    /** Seven bytes, and then one more than the number that are left, up to eight. */
    private static long wordOfBytes(UnsafeRow row, long slot, int depth) {
        long start = slot >>> Integer.SIZE;
        int length = (int) slot;
        int left = length - BYTES_IN_WORD * depth;
        if (left > BYTES_IN_WORD) {
            return (Long.reverseBytes(read(row, start + length - left)) & ~0xFFL) | MORE_BYTES;
        }
        if (depth == 0) {
            return length == 0 ? 1 : Long.reverseBytes(read(row, start)) | (left + 1);
        }
        return (Long.reverseBytes(read(row, start + length - Long.BYTES)) << (Byte.SIZE * (Long.BYTES - left)))
                | (left + 1);
    }

    private static long read(UnsafeRow row, long place) {
        return Platform.getLong(row.getBaseObject(), row.getBaseOffset() + place);
    }
}

package io.pigonspark.spark.value;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A map as its loaded text. Most are only asked for a key or two, so the entries are made when something else reads them. */
public final class LoadedMap extends GenericArrayData {
    private static final boolean[] IS_PLAIN = new boolean[256];

    private final transient UTF8String text;
    private final transient ValueFunction cast;
    private Object @Nullable [] entries;

    static {
        Arrays.fill(IS_PLAIN, 0, 128, true);
        "#,()[]{}".chars().forEach(mark -> IS_PLAIN[mark] = false);
    }

    private LoadedMap(UTF8String text, ValueFunction cast) {
        super((Object[]) null);
        this.text = text;
        this.cast = cast;
    }

    /** The map whose first key is at {@code start}, if it is ASCII and has no marks in its keys and values; else null. */
    static @Nullable LoadedMap at(UTF8String text, int start, ValueFunction cast) {
        for (int key = start; ; ) {
            int hash = nextMark(text, key);
            if (hash == key || hash == text.numBytes() || Texts.byteAt(text, hash) != '#') {
                return null;
            }
            int end = nextMark(text, hash + 1);
            int mark = end == text.numBytes() ? 0 : Texts.byteAt(text, end);
            if (mark != ',') {
                return mark == ']' ? new LoadedMap(Texts.slice(text, start, end), cast) : null;
            }
            key = end + 1;
        }
    }

    private static int nextMark(UTF8String text, int from) {
        Object base = text.getBaseObject();
        long offset = text.getBaseOffset();
        int length = text.numBytes();
        int position = from;
        while (position < length && IS_PLAIN[Platform.getByte(base, offset + position) & 0xFF]) {
            position++;
        }
        return position;
    }

    /** The length of the text between the brackets. */
    int textLength() {
        return text.numBytes();
    }

    public @Nullable Object lookUp(@Nullable UTF8String wanted) {
        // The last of a key wins.
        for (int end = text.numBytes(); wanted != null && end > 0; ) {
            int key = Texts.lastIndexOf(text, ',', end) + 1;
            int hash = key + wanted.numBytes();
            if (hash < end && Texts.byteAt(text, hash) == '#' && text.matchAt(wanted, key)) {
                return value(hash + 1, end);
            }
            end = key - 1;
        }
        return null;
    }

    private @Nullable Object value(int start, int end) {
        return start == end ? null : cast.apply(Texts.slice(text, start, end));
    }

    /** Spark's class reads its elements through this alone. */
    @Override
    public Object[] array() {
        if (entries == null) {
            MapBuilder map = new MapBuilder();
            for (int key = 0; key < text.numBytes(); ) {
                int hash = nextMark(text, key);
                int end = nextMark(text, hash + 1);
                map.put(Texts.slice(text, key, hash), value(hash + 1, end));
                key = end + 1;
            }
            entries = map.build().array();
        }
        return entries;
    }

    /** Catalyst may fold a map into a constant of the plan. */
    private Object writeReplace() {
        return new GenericArrayData(array());
    }
}

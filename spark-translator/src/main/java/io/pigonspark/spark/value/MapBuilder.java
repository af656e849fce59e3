package io.pigonspark.spark.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Gathers a map's entries. A key that comes again keeps its place and takes the later value. */
public final class MapBuilder {
    /** Up to here, looking through the keys is quicker than hashing them. */
    private static final int FEW = 8;

    private final List<InternalRow> entries = new ArrayList<>();
    private @Nullable Map<UTF8String, Integer> places;

    /** A map's entries as Pig goes through them. Its maps are HashMaps of Strings, so the same keys take the same order. */
    public static List<InternalRow> inHashOrder(ArrayData map) {
        Map<String, InternalRow> hashed = new HashMap<>();
        for (int i = 0; i < map.numElements(); i++) {
            InternalRow entry = map.getStruct(i, 2);
            hashed.put(entry.isNullAt(0) ? null : entry.getUTF8String(0).toString(), entry);
        }
        return List.copyOf(hashed.values());
    }

    public void put(@Nullable UTF8String key, @Nullable Object value) {
        int place = placeOf(key);
        if (place == entries.size()) {
            entries.add(Values.row(key, value));
        } else {
            entries.set(place, Values.row(key, value));
        }
    }

    public ArrayData build() {
        return Values.array(entries);
    }

    private int placeOf(@Nullable UTF8String key) {
        if (entries.size() < FEW) {
            int place = 0;
            while (place < entries.size()
                    && !Objects.equals(key, entries.get(place).getUTF8String(0))) {
                place++;
            }
            return place;
        }
        if (places == null) {
            places = new HashMap<>();
            for (int i = 0; i < entries.size(); i++) {
                places.put(entries.get(i).getUTF8String(0), i);
            }
        }
        return places.computeIfAbsent(key, unseen -> entries.size());
    }
}

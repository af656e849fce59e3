package io.pigonspark.spark.format.text;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Where the fields of a batch of lines lie. A line is searched no further than the last field that is read. */
final class FieldIndex {
    private final Lines lines;
    private final boolean wholeLines;
    private final byte delimiter;

    /** The fields of each line that are indexed. */
    private final int width;

    /** For each line, where each of those fields begins, and then where the next one would. */
    private final int[] starts;

    /** The file's name or path, which -tagFile and -tagPath put before the fields. */
    private @Nullable UTF8String tag;

    FieldIndex(Lines lines, TextOptions options, int width) {
        this.lines = lines;
        this.wholeLines = options.wholeLines();
        this.delimiter = options.delimiter();
        this.width = width;
        this.starts = new int[Lines.MOST * (width + 1)];
    }

    void tagWith(@Nullable UTF8String text) {
        tag = text;
    }

    void index() {
        for (int line = 0; line < lines.count && width > 0; line++) {
            split(line, starts, line * (width + 1), width);
        }
    }

    /** Whether a field is there. PigStorage reads an empty one as null, but TextLoader an empty line as itself. */
    boolean has(int line, int position) {
        int field = tag == null ? position : position - 1;
        return field < 0 || isPresent(starts, line * (width + 1) + field);
    }

    UTF8String get(int line, int position) {
        if (tag != null && position == 0) {
            return tag;
        }
        return slice(starts, line * (width + 1) + (tag == null ? position : position - 1));
    }

    /** The number of fields that a line has. */
    int width(int line) {
        return (tag == null ? 1 : 2)
                + (wholeLines ? 0 : ByteSearch.count(lines.bytes, lines.starts[line], lines.ends[line], delimiter));
    }

    /** All the fields of a line, with null for those that are empty. */
    List<@Nullable UTF8String> all(int line) {
        int count = width(line) - (tag == null ? 0 : 1);
        int[] bounds = new int[count + 1];
        split(line, bounds, 0, count);
        List<@Nullable UTF8String> fields = new ArrayList<>(count + 1);
        if (tag != null) {
            fields.add(tag);
        }
        for (int field = 0; field < count; field++) {
            fields.add(isPresent(bounds, field) ? slice(bounds, field) : null);
        }
        return fields;
    }

    private boolean isPresent(int[] bounds, int field) {
        return bounds[field + 1] - bounds[field] > (wholeLines ? 0 : 1);
    }

    private UTF8String slice(int[] bounds, int field) {
        return UTF8String.fromBytes(lines.bytes, bounds[field], bounds[field + 1] - 1 - bounds[field]);
    }

    private void split(int line, int[] bounds, int first, int fields) {
        byte[] bytes = lines.bytes;
        long repeated = ByteSearch.repeat(delimiter);
        int end = lines.ends[line];
        int next = first;
        int last = first + fields;
        bounds[next++] = lines.starts[line];
        for (int word = lines.starts[line]; word < end && next <= last && !wholeLines; word += Long.BYTES) {
            for (long found = ByteSearch.matches(bytes, word, repeated);
                    found != 0 && next <= last;
                    found &= found - 1) {
                bounds[next++] = Math.min(end, word + ByteSearch.offsetOfFirst(found)) + 1;
            }
        }
        while (next <= last) {
            bounds[next++] = end + 1;
        }
    }
}

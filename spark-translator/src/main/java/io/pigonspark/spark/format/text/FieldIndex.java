package io.pigonspark.spark.format.text;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Where the fields of a batch of lines lie. A line is searched no further than the last field that is read. */
final class FieldIndex {
    private final Lines lines;
    private final FieldSyntax syntax;

    /** The fields of each line that are indexed. */
    private final int width;

    /** For each line, where each of those fields begins, and then where the next one would. */
    private final int[] starts;

    /** The file's name or path, which -tagFile and -tagPath put before the fields. */
    private @Nullable UTF8String tag;

    FieldIndex(Lines lines, TextOptions options, int width) {
        this.lines = lines;
        this.syntax = FieldSyntax.of(options);
        this.width = width;
        this.starts = new int[Lines.MOST * (width + 1)];
    }

    void tagWith(@Nullable UTF8String text) {
        tag = text;
    }

    void index() {
        for (int line = 0; line < lines.count; line++) {
            split(line, starts, line * (width + 1), width);
        }
    }

    /** Whether a field is there, and not null. */
    boolean has(int line, int position) {
        int field = tag == null ? position : position - 1;
        return field < 0 || isPresent(line, starts, line * (width + 1) + field);
    }

    UTF8String get(int line, int position) {
        if (tag != null && position == 0) {
            return tag;
        }
        return slice(starts, line * (width + 1) + (tag == null ? position : position - 1));
    }

    /** The number of fields that a line has. */
    int width(int line) {
        int first = line * (width + 1);
        int indexed = width;
        while (starts[first + indexed] > lines.ends[line]) {
            indexed--;
        }
        int rest = indexed < width ? 1 : syntax.count(lines.bytes, starts[first + width], lines.ends[line]);
        return (tag == null ? 0 : 1) + indexed + rest;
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
            fields.add(isPresent(line, bounds, field) ? slice(bounds, field) : null);
        }
        if (syntax.dropsEmptyLast() && !isPresent(line, bounds, count - 1)) {
            fields.remove(fields.size() - 1);
        }
        return fields;
    }

    private boolean isPresent(int line, int[] bounds, int field) {
        int length = bounds[field + 1] - 1 - bounds[field];
        return length > 0 || (length == 0 && syntax.keepsEmpty(bounds[field] == lines.ends[line]));
    }

    private UTF8String slice(int[] bounds, int field) {
        return syntax.value(lines.bytes, bounds[field], bounds[field + 1] - 1);
    }

    private void split(int line, int[] bounds, int first, int fields) {
        int end = lines.ends[line];
        int last = first + fields;
        bounds[first] = lines.starts[line];
        int next = syntax.split(lines.bytes, lines.starts[line], end, bounds, first + 1, last);
        while (next <= last) {
            bounds[next++] = end + 1;
        }
    }
}

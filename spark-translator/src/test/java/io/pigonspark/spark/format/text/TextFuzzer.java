package io.pigonspark.spark.format.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.unsafe.types.UTF8String;

/** For Jazzer: any bytes are rows of PigStorage and of CSV. The first byte sets the size of the splits, which changes no row. */
public final class TextFuzzer {
    private static final byte COMMA = ',';
    private static final int INDEXED = 3;
    private static final Lines LINES = new Lines();

    private TextFuzzer() {}

    public static void fuzzerTestOneInput(byte[] file) throws IOException {
        if (file.length == 0) {
            return;
        }
        int splitBytes = 1 + (file[0] & 0x7F);
        List<String> inSplits = new ArrayList<>();
        for (int start = 0; start < file.length; start += splitBytes) {
            inSplits.addAll(rows(lines(file, start, splitBytes), Set.of()));
        }
        if (!inSplits.equals(rows(lines(file, 0, file.length), Set.of()))) {
            throw new AssertionError("splits of " + splitBytes + " bytes change the rows");
        }
        rows(
                new CutRecords(lines(file, 0, file.length), COMMA),
                Set.of(TextOptions.Flag.QUOTES, TextOptions.Flag.NO_EMPTY_LAST_FIELD));
        rows(
                new JoinedLines(lines(file, 0, file.length), new CsvSyntax(COMMA, false), unfinished -> {}),
                Set.of(TextOptions.Flag.QUOTES, TextOptions.Flag.MULTILINE));
    }

    private static PlainLines lines(byte[] file, int start, int length) {
        return new PlainLines(new ByteArrayInputStream(file, start, file.length), start, length);
    }

    private static List<String> rows(Lines.Source source, Set<TextOptions.Flag> flags) throws IOException {
        FieldIndex fields = new FieldIndex(LINES, new TextOptions(false, COMMA, flags), INDEXED);
        List<String> rows = new ArrayList<>();
        for (source.fill(LINES); LINES.count > 0; source.fill(LINES)) {
            fields.index();
            for (int line = 0; line < LINES.count; line++) {
                List<UTF8String> all = fields.all(line);
                for (int field = 0; field < Math.min(INDEXED, all.size()); field++) {
                    if (!Objects.equals(all.get(field), fields.has(line, field) ? fields.get(line, field) : null)) {
                        throw new AssertionError("the index has another field " + field + " in " + all);
                    }
                }
                rows.add(all.toString());
            }
        }
        return rows;
    }
}

package io.pigonspark.spark.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LinesTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("ab\t\t\n\r\u00e9\u000b").ofMaxLength(120);
    }

    @Property(seed = "1")
    void noSplitBoundaryChangesTheLines(
            @ForAll("texts") String text, @ForAll @IntRange(min = 1, max = 40) int splitBytes) throws IOException {
        byte[] file = text.getBytes(UTF_8);
        List<List<String>> rows = new ArrayList<>();
        for (int start = 0; start < file.length; start += splitBytes) {
            rows.addAll(read(file, start, Math.min(splitBytes, file.length - start)));
        }
        assertEquals(text.lines().map(line -> List.of(line.split("\t", -1))).toList(), rows);
    }

    @Test
    void linesAndLineEndsMayStraddleTheBuffer() throws IOException {
        int buffer = new Lines().capacity();
        for (int length : new int[] {buffer - 2, buffer - 1, buffer, 3 * buffer}) {
            byte[] file = ("x".repeat(length) + "\r\nlast").getBytes(UTF_8);
            assertEquals(List.of(List.of("x".repeat(length)), List.of("last")), read(file, 0, file.length));
        }
    }

    /** The fields of each line, with the first three checked against the index. */
    private static List<List<String>> read(byte[] file, int start, int length) throws IOException {
        Lines lines = new Lines();
        FieldIndex fields = new FieldIndex(lines, new TextOptions(false, (byte) '\t', Set.of()), 3);
        List<List<String>> rows = new ArrayList<>();
        try (Lines.Source source =
                new PlainLines(new ByteArrayInputStream(file, start, file.length - start), start, length)) {
            for (source.fill(lines); lines.count > 0; source.fill(lines)) {
                fields.index();
                for (int line = 0; line < lines.count; line++) {
                    List<String> row = fields.all(line).stream()
                            .map(field -> Objects.toString(field, ""))
                            .toList();
                    for (int field = 0; field < 3; field++) {
                        assertEquals(
                                field < row.size() ? row.get(field) : "",
                                fields.has(line, field)
                                        ? fields.get(line, field).toString()
                                        : "");
                    }
                    rows.add(row);
                }
            }
        }
        return rows;
    }
}

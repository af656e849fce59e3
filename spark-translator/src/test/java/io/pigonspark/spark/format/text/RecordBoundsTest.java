package io.pigonspark.spark.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.pigonspark.spark.format.Splits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class RecordBoundsTest {
    private static final CsvSyntax SYNTAX = new CsvSyntax((byte) ',', false);

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("a,\"\n\r").ofMaxLength(80);
    }

    @Property(seed = "1", tries = 3000)
    void noSplitBoundaryChangesTheRecords(
            @ForAll("texts") String text, @ForAll @IntRange(min = 1, max = 20) int splitBytes) throws IOException {
        byte[] file = text.getBytes(UTF_8);
        List<Splits.Task> tasks = new ArrayList<>();
        Map<Splits.Piece, RecordBounds.Survey> surveys = new HashMap<>();
        for (int start = 0; start < file.length; start += splitBytes) {
            Splits.Piece piece = piece(start, Math.min(splitBytes, file.length - start));
            tasks.add(new Splits.Task(tasks.size(), List.of(piece), List.of()));
            surveys.put(piece, RecordBounds.survey(lines(file, piece), SYNTAX));
        }
        List<String> records = new ArrayList<>();
        for (Splits.Task task : RecordBounds.align(tasks, surveys::get)) {
            for (Splits.Piece piece : task.pieces()) {
                records.addAll(records(file, piece));
            }
        }
        assertEquals(records(file, piece(0, file.length)), records);
    }

    private static Splits.Piece piece(long start, long length) {
        return new Splits.Piece(URI.create("file:/in.csv"), start, length, false);
    }

    private static PlainLines lines(byte[] file, Splits.Piece piece) {
        return new PlainLines(
                new ByteArrayInputStream(file, (int) piece.start(), file.length), piece.start(), piece.length());
    }

    private static List<String> records(byte[] file, Splits.Piece piece) throws IOException {
        List<String> records = new ArrayList<>();
        Lines batch = new Lines();
        try (Lines.Source source = new JoinedLines(lines(file, piece), SYNTAX, unfinished -> {})) {
            for (source.fill(batch); batch.count > 0; source.fill(batch)) {
                for (int line = 0; line < batch.count; line++) {
                    records.add(batch.text(line).toString());
                }
            }
        }
        return records;
    }
}

package io.pigonspark.spark.format.text;

import io.pigonspark.spark.format.Splits;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Opens the records of a piece of a text file.
 *
 * @param header the record to skip wherever it occurs
 */
record TextRecords(TextOptions options, @Nullable UTF8String header) implements Serializable {
    /**
     * Pig reads small files in one task, the largest first. It takes the first line there for the header, and knows the
     * header of every other file by that text.
     */
    static TextRecords of(TextOptions options, List<FileStatus> files, Configuration hadoop) {
        TextRecords all = new TextRecords(options, null);
        if (!options.has(TextOptions.Flag.SKIP_HEADER) || files.isEmpty()) {
            return all;
        }
        FileStatus largest = Collections.max(files, Comparator.comparingLong(FileStatus::getLen));
        boolean compressed = new CompressionCodecFactory(hadoop).getCodec(largest.getPath()) != null;
        Splits.Piece whole = new Splits.Piece(largest.getPath().toUri(), 0, largest.getLen(), compressed);
        try (Lines.Source source = all.open(whole, hadoop, unfinished -> {})) {
            Lines lines = new Lines();
            source.fill(lines);
            return lines.count == 0
                    ? all
                    : new TextRecords(options, lines.text(0).copy());
        } catch (IOException e) {
            throw whole.unreadable(e);
        }
    }

    Lines.Source open(Splits.Piece piece, Configuration hadoop, Consumer<UTF8String> unfinished) throws IOException {
        Lines.Source lines = HadoopLines.areNeededFor(piece, hadoop)
                ? new HadoopLines(piece, hadoop)
                : PlainLines.open(piece, hadoop);
        Lines.Source records = options.has(TextOptions.Flag.MULTILINE)
                ? new JoinedLines(lines, new CsvSyntax(options.delimiter(), false), unfinished)
                : options.has(TextOptions.Flag.QUOTES) ? new CutRecords(lines, options.delimiter()) : lines;
        return header == null ? records : new Skipping(records, header);
    }

    private record Skipping(Lines.Source source, UTF8String header) implements Lines.Source {
        @Override
        public void fill(Lines lines) throws IOException {
            for (source.fill(lines); lines.count > 0; source.fill(lines)) {
                lines.remove(header);
                if (lines.count > 0) {
                    return;
                }
            }
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}

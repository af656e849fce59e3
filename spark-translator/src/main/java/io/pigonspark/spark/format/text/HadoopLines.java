package io.pigonspark.spark.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.mapreduce.lib.input.LineRecordReader.MAX_LINE_LENGTH;

import io.pigonspark.spark.format.Splits;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;

/** Lines through Hadoop's own reader, which can enter a compressed file, take any record delimiter, and skip long lines. */
final class HadoopLines implements Lines.Source {
    private static final String RECORD_DELIMITER = "textinputformat.record.delimiter";

    private final LineRecordReader reader;
    private final LongWritable offset = new LongWritable();
    private final Text line = new LimitedLine();
    private boolean ended;

    HadoopLines(Splits.Piece piece, Configuration hadoop) throws IOException {
        String delimiter = hadoop.get(RECORD_DELIMITER);
        reader = new LineRecordReader(
                hadoop,
                new FileSplit(new Path(piece.file()), piece.start(), piece.length(), new String[0]),
                delimiter == null ? null : delimiter.getBytes(UTF_8));
    }

    static boolean areNeededFor(Splits.Piece piece, Configuration hadoop) {
        return (piece.compressed()
                        && new CompressionCodecFactory(hadoop).getCodec(new Path(piece.file()))
                                instanceof SplittableCompressionCodec)
                || hadoop.get(RECORD_DELIMITER) != null
                || hadoop.get(MAX_LINE_LENGTH) != null;
    }

    @Override
    public void fill(Lines lines) throws IOException {
        lines.count = 0;
        int used = 0;
        while (!ended && lines.hasRoom(used)) {
            ended = !reader.next(offset, line);
            if (!ended) {

                int end = lines.put(used, line.getBytes(), 0, line.getLength());
                lines.add(used, end);
                used = end;
            }
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}

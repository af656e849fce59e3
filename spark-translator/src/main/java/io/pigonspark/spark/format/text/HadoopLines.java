package io.pigonspark.spark.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.spark.format.Splits;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Lines through Hadoop's own reader, which can enter a compressed file, take any record delimiter, and skip long lines. */
final class HadoopLines implements Lines.Source {
    private static final String RECORD_DELIMITER = "textinputformat.record.delimiter";

    private final LineRecordReader reader;
    private boolean ended;

    HadoopLines(Splits.Piece piece, Configuration hadoop) throws IOException {
        String delimiter = hadoop.get(RECORD_DELIMITER);
        reader = new LineRecordReader(delimiter == null ? null : delimiter.getBytes(UTF_8));
        reader.initialize(
                new FileSplit(new Path(piece.file()), piece.start(), piece.length(), null),
                new TaskAttemptContextImpl(hadoop, new TaskAttemptID()));
    }

    static boolean areNeededFor(Splits.Piece piece, Configuration hadoop) {
        return (piece.compressed()
                        && new CompressionCodecFactory(hadoop).getCodec(new Path(piece.file()))
                                instanceof SplittableCompressionCodec)
                || hadoop.get(RECORD_DELIMITER) != null
                || hadoop.get(LineRecordReader.MAX_LINE_LENGTH) != null;
    }

    @Override
    public void fill(Lines lines) throws IOException {
        lines.count = 0;
        int used = 0;
        while (!ended && lines.hasRoom(used)) {
            ended = !reader.nextKeyValue();
            if (!ended) {
                Text line = reader.getCurrentValue();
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

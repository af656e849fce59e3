package io.pigonspark.spark.format.sequence;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.format.records.RecordInput;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.Texts;
import io.pigonspark.spark.value.Values;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The keys and values of a piece of a sequence file, as tagged values. */
final class SequenceReader implements RecordInput.Reader {
    private final SequenceFileRecordReader<Object, Object> records = new SequenceFileRecordReader<>();
    private final int[] positions;
    private final InternalRow row;

    SequenceReader(Splits.Piece piece, List<Loader.Column> columns, Configuration hadoop) throws IOException {
        positions = columns.stream().mapToInt(Loader.Column::position).toArray();
        row = new GenericInternalRow(positions.length);
        try {
            records.initialize(
                    new FileSplit(new Path(piece.file()), piece.start(), piece.length(), null),
                    new TaskAttemptContextImpl(hadoop, new TaskAttemptID()));
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (RuntimeException e) { // As when the class of the keys or the codec is missing.
            throw piece.unreadable(e);
        }
    }

    @Override
    public @Nullable InternalRow next() throws IOException {
        try {
            if (!records.nextKeyValue()) {
                return null;
            }
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (EOFException e) {
            throw new IOException("the file is damaged: it ends inside a record");
        } catch (RuntimeException e) { // Hadoop trusts the lengths that it reads.
            throw new IOException("the file is damaged: " + Causes.describe(e));
        }
        byte[] key = tagged(records.getCurrentKey());
        if (key == null) {
            throw new IOException("SequenceFileLoader has no type for keys of "
                    + records.getCurrentKey().getClass());
        }
        for (int i = 0; i < positions.length; i++) {
            row.update(
                    i,
                    switch (positions[i]) {
                        case 0 -> key;
                        case 1 -> tagged(records.getCurrentValue());
                        case Loader.Column.WHOLE_ROW ->
                            Values.array(Arrays.asList(key, tagged(records.getCurrentValue())));
                        default -> null;
                    });
        }
        return row;
    }

    /** Null for a class that Pig does not know. */
    private static byte @Nullable [] tagged(Object writable) throws IOException {
        if (writable instanceof Text text) {
            return Tagged.wrap(
                    Kind.CHARARRAY, Texts.decode(UTF8String.fromBytes(text.getBytes(), 0, text.getLength())));
        }
        if (writable instanceof BytesWritable bytes) {
            return Tagged.wrap(Kind.BYTEARRAY, UTF8String.fromBytes(bytes.getBytes(), 0, bytes.getLength()));
        }
        if (writable instanceof IntWritable number) {
            return Tagged.wrap(Kind.INT, number.get());
        }
        if (writable instanceof ByteWritable number) {
            return Tagged.wrap(Kind.INT, (int) number.get());
        }
        if (writable instanceof LongWritable number) {
            return Tagged.wrap(Kind.LONG, number.get());
        }
        if (writable instanceof FloatWritable number) {
            return Tagged.wrap(Kind.FLOAT, number.get());
        }
        if (writable instanceof DoubleWritable number) {
            return Tagged.wrap(Kind.DOUBLE, number.get());
        }
        // Its zone is a place in a list that only the job which wrote it had.
        if (writable.getClass().getName().equals("org.apache.pig.backend.hadoop.DateTimeWritable")) {
            throw new IOException("SequenceFileLoader cannot read Pig's internal DateTimeWritable");
        }
        return writable instanceof BooleanWritable truth ? Tagged.wrap(Kind.BOOLEAN, truth.get()) : null;
    }

    private static IOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("the task was stopped");
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}

package io.pigonspark.spark.format.binary;

import io.pigonspark.spark.format.Splits;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** The records of BinStorage that begin in one piece of a file. */
public final class BinaryRecords implements Closeable {
    private final long length;
    private final CountedBuffer counted;
    private final DataInputStream in;

    public BinaryRecords(Splits.Piece piece, Configuration hadoop) throws IOException {
        Path path = new Path(piece.file());
        FSDataInputStream file = path.getFileSystem(hadoop).open(path);
        file.seek(piece.start());
        length = piece.length();
        counted = new CountedBuffer(file);
        in = new DataInputStream(counted);
    }

    public Optional<List<byte[]>> next() throws IOException {
        int recent = 0;
        while (counted.position() < length + Integer.BYTES - 1) {
            int next = in.read();
            if (next < 0) {
                break;
            }
            recent = recent << Byte.SIZE | next;
            if (recent == BinaryValues.RECORD_MARK) {
                return Optional.of(BinaryValues.readTuple(in));
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

package io.pigonspark.spark.format.text;

import io.pigonspark.spark.format.Splits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/**
 * The lines of a stretch of a file, or of all of a compressed one, ended by LF, CRLF or a lone CR. As in Hadoop, a stretch owns the lines
 * that begin after its first byte and no later than just past its last.
 */
final class PlainLines implements Lines.Source {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputStream in;
    private final long last;
    private boolean skipsFirst;

    /** The place in the file of the buffer's first byte. */
    private long offset;

    private int position;
    private int limit;
    private boolean exhausted;

    /** The stream stands at {@code start}. */
    PlainLines(InputStream in, long start, long length) {
        this.in = in;
        this.offset = start;
        this.last = start + length;
        this.skipsFirst = start > 0;
    }

    static PlainLines open(Splits.Piece piece, Configuration hadoop) throws IOException {
        Path file = new Path(piece.file());
        FSDataInputStream in = file.getFileSystem(hadoop).open(file);
        if (piece.compressed()) {
            try {
                return new PlainLines(
                        new CompressionCodecFactory(hadoop).getCodec(file).createInputStream(in), 0, Long.MAX_VALUE);
            } catch (IOException | RuntimeException e) {
                in.close();
                throw e;
            }
        }
        in.seek(piece.start());
        return new PlainLines(in, piece.start(), piece.length());
    }

    /** The place in the file of a byte of the current batch. */
    long placeOf(int index) {
        return offset + index;
    }

    @Override
    public void fill(Lines lines) throws IOException {
        lines.count = 0;
        while (lines.count < Lines.MOST && offset + position <= last && !(exhausted && position == limit)) {
            byte[] bytes = lines.bytes;
            int end = ByteSearch.lineEnd(bytes, position, limit);
            // Only the byte after a CR tells whether it is half of a CRLF.
            if (end >= limit - 1 && !exhausted) {
                if (lines.count > 0) {
                    return;
                }
                readMore(lines);
                continue;
            }
            if (!skipsFirst) {
                lines.add(
                        offset + position == 0 && startsWithMark(bytes, end) ? BYTE_ORDER_MARK.length : position, end);
            }
            skipsFirst = false;
            position = Math.min(
                    limit, end + 1 < limit && bytes[end] == '\r' && bytes[end + 1] == '\n' ? end + 2 : end + 1);
        }
    }

    private static boolean startsWithMark(byte[] bytes, int end) {
        return Arrays.equals(
                bytes, 0, Math.min(end, BYTE_ORDER_MARK.length), BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
    }

    private void readMore(Lines lines) throws IOException {
        System.arraycopy(lines.bytes, position, lines.bytes, 0, limit - position);
        offset += position;
        limit -= position;
        position = 0;
        if (limit == lines.capacity()) {
            lines.grow();
        }
        limit += in.readNBytes(lines.bytes, limit, lines.capacity() - limit);
        exhausted = limit < lines.capacity();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

package io.pigonspark.spark.compare;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.format.Splits;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The rows of some pieces of files, each after its file's place. */
final class PieceRows implements Iterator<String> {
    private final Iterator<Tuple2<Splits.Piece, String>> pieces;
    private final Encoding encoding;
    private final Configuration hadoop;
    private final TypedText text;
    private @Nullable Tuple2<Splits.Piece, String> piece;
    private Encoding.@Nullable Reader reader;
    private @Nullable String next;

    PieceRows(List<Tuple2<Splits.Piece, String>> pieces, Encoding encoding, Configuration hadoop, TypedText text) {
        this.pieces = pieces.iterator();
        this.encoding = encoding;
        this.hadoop = hadoop;
        this.text = text;
    }

    @Override
    public boolean hasNext() {
        try {
            while (next == null && (reader != null || pieces.hasNext())) {
                if (reader == null) {
                    piece = pieces.next();
                    reader = encoding.open(piece._1(), hadoop, text);
                }
                next = reader.next().call();
                if (next == null) {
                    close();
                }
            }
            return next != null;
        } catch (Exception e) {
            close();
            throw requireNonNull(piece)._1().unreadable(e);
        }
    }

    void close() {
        IOUtils.closeQuietly(reader == null ? null : reader.file());
        reader = null;
    }

    @Override
    public String next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        String row = requireNonNull(piece)._2().concat(requireNonNull(next));
        next = null;
        return row;
    }
}

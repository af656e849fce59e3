package io.pigonspark.spark.format;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.connector.read.InputPartition;

/** Cuts large files and packs small ones into tasks of about one size, and keeps them in file order. */
public final class Splits {
    private static final long LEAST_TASK_BYTES = 4L << 20;

    /** What opening a file is taken to cost, so that a task does not get countless empty ones. */
    private static final long OPENING_BYTES = 64L << 10;

    private static final long WINDOW_STRIDE = 4L << 20;
    private static final int WINDOW_FRACTION = 64;

    private Splits() {}

    /** The records that begin in a stretch of a file. */
    @DefaultSerializer(JavaSerializer.class)
    public record Piece(URI file, long start, long length, boolean compressed) implements Serializable {
        public Piece between(long from, long to) {
            return new Piece(file, from, to - from, compressed);
        }

        /** A small part of the piece, spread evenly over it. A compressed one is hard to enter, and stays whole. */
        public Stream<Piece> windows() {
            return compressed
                    ? Stream.of(this)
                    : LongStream.iterate(0, from -> from < length, from -> from + WINDOW_STRIDE)
                            .mapToObj(from -> between(
                                    start + from,
                                    start + from + Math.min(WINDOW_STRIDE, length - from) / WINDOW_FRACTION));
        }

        public DataError unreadable(Exception cause) {
            return new DataError("cannot read " + new Path(file) + ": " + Causes.describe(cause), null);
        }
    }

    /** The pieces of one task. */
    @DefaultSerializer(JavaSerializer.class)
    public record Task(int index, List<Piece> pieces, List<String> hosts) implements InputPartition {
        @Override
        public String[] preferredLocations() {
            return hosts.toArray(String[]::new);
        }
    }

    public static List<Task> plan(Session session, List<FileStatus> files) throws IOException {
        Configuration hadoop = session.settings().hadoop();
        long target = taskBytes(
                session,
                files.stream().mapToLong(file -> file.getLen() + OPENING_BYTES).sum());
        CompressionCodecFactory codecs = new CompressionCodecFactory(hadoop);
        List<Task> tasks = new ArrayList<>();
        long room = 0;
        for (FileStatus file : files) {
            CompressionCodec codec = codecs.getCodec(file.getPath());
            boolean splittable = codec == null || codec instanceof SplittableCompressionCodec;
            long start = 0;
            while (start < file.getLen()) {
                if (room <= 0) {
                    tasks.add(new Task(tasks.size(), new ArrayList<>(), hosts(file, start, hadoop)));
                    room = target;
                }
                long length = splittable ? Math.min(room, file.getLen() - start) : file.getLen();
                tasks.get(tasks.size() - 1).pieces.add(new Piece(file.getPath().toUri(), start, length, codec != null));
                start += length;
                room -= length + (start == file.getLen() ? OPENING_BYTES : 0);
            }
        }
        return tasks;
    }

    /** Tasks come in whole waves, so that no core idles while the last one runs. */
    private static long taskBytes(Session session, long total) {
        long most = JavaUtils.byteStringAsBytes(session.spark().conf().get("spark.sql.files.maxPartitionBytes"));
        int cores = session.context().defaultParallelism();
        long tasks = (1 + total / most / cores) * cores;
        return Math.min(most, Math.max(LEAST_TASK_BYTES, 1 + total / tasks));
    }

    private static List<String> hosts(FileStatus file, long start, Configuration hadoop) throws IOException {
        List<String> hosts = new ArrayList<>();
        for (BlockLocation block : file.getPath().getFileSystem(hadoop).getFileBlockLocations(file, start, 1)) {
            hosts.addAll(List.of(block.getHosts()));
        }
        // File systems without blocks name this host for everything.
        hosts.remove("localhost");
        return hosts;
    }
}

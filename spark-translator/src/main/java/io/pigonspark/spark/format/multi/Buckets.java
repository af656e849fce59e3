package io.pigonspark.spark.format.multi;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.value.ByteSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gathers bytes under keys, in memory and then in one scratch file. A task can thus write the files of any number of keys
 * one after another, where Pig keeps them all open.
 */
final class Buckets implements Closeable {
    private static final int MEMORY_BYTES = 16 << 20;

    private final Map<String, Bucket> buckets = new LinkedHashMap<>();
    private final int memoryBytes;
    private long held;
    private @Nullable FileChannel scratch;

    private record Stretch(long start, int length) {}

    private static final class Bucket {
        final List<Stretch> spilled = new ArrayList<>();
        ByteSink recent = new ByteSink();
    }

    Buckets() {
        this(MEMORY_BYTES);
    }

    Buckets(int memoryBytes) {
        this.memoryBytes = memoryBytes;
    }

    /** Takes the bytes out of {@code source}. */
    void move(ByteSink source, String key) throws IOException {
        buckets.computeIfAbsent(key, unseen -> new Bucket()).recent.add(source.toArray());
        held += source.length();
        source.clear();
        if (held > memoryBytes) {
            spill();
        }
    }

    Set<String> keys() {
        return buckets.keySet();
    }

    /** Writes a key's bytes in the order in which they came. */
    void copy(String key, OutputStream out) throws IOException {
        Bucket bucket = requireNonNull(buckets.get(key));
        for (Stretch stretch : bucket.spilled) {
            byte[] bytes = new byte[stretch.length];
            IOUtils.readFully(Channels.newInputStream(scratch().position(stretch.start)), bytes, 0, bytes.length);
            out.write(bytes);
        }
        bucket.recent.drainTo(out);
    }

    private void spill() throws IOException {
        OutputStream out = Channels.newOutputStream(scratch());
        for (Bucket bucket : buckets.values()) {
            if (bucket.recent.length() > 0) {
                bucket.spilled.add(new Stretch(scratch().position(), bucket.recent.length()));
                bucket.recent.drainTo(out);
                // A sink keeps its buffer, and each key in turn could grow one.
                bucket.recent = new ByteSink();
            }
        }
        held = 0;
    }

    private FileChannel scratch() throws IOException {
        if (scratch == null) {
            scratch = FileChannel.open(
                    Files.createTempFile("pig-on-spark-", ".keys"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return scratch;
    }

    @Override
    public void close() throws IOException {
        if (scratch != null) {
            scratch.close();
        }
    }
}

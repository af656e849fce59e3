package io.pigonspark.spark.format.records;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.findings.Findings;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Files of binary records, each piece of which is read by a {@link Reader}. */
public final class RecordInput implements Loader.Input {
    /** What the files are taken to grow by when read, so that Spark does not broadcast too much. */
    private static final int EXPANSION = 3;

    private final String name;
    private final List<FileStatus> files;
    private final Format format;

    /** Opens pieces of files, on an executor. */
    public interface Format extends Serializable {
        Reader open(Splits.Piece piece, List<Loader.Column> columns, Configuration hadoop) throws IOException;
    }

    /** The records of one piece. */
    public interface Reader extends Closeable {
        /** The columns of the next record, or null at the end. The row may be used again for the one after. */
        @Nullable
        InternalRow next() throws IOException;

        /** Why the piece ended early, where that is no reason to fail. */
        default Optional<String> damage() {
            return Optional.empty();
        }
    }

    public RecordInput(String name, List<FileStatus> files, Format format) {
        this.name = name;
        this.files = files;
        this.format = format;
    }

    @Override
    public long bytes() {
        return EXPANSION * files.stream().mapToLong(FileStatus::getLen).sum();
    }

    @Override
    public Dataset<Row> read(Session session, Relation.Load load, Map<String, Loader.Column> columns)
            throws IOException {
        List<Splits.Task> tasks = Splits.plan(session, files);
        Scan scan = new Scan(
                format,
                List.copyOf(columns.values()),
                session.hadoop(),
                session.findings(),
                Finding.Topic.at(load.origin(), Finding.Event.RECORD_READ, name, ""),
                Finding.Topic.at(load.origin(), Finding.Event.DAMAGED_FILE, "", ""));
        JavaRDD<InternalRow> rows = session.context()
                .parallelize(tasks, Math.max(1, tasks.size()))
                .flatMap(task -> new TaskRows(scan, task));
        return SparkInternals.dataset(session.spark(), Loader.schema(columns), bytes(), () -> rows);
    }

    private record Scan(
            Format format,
            List<Loader.Column> columns,
            Broadcast<SerializableConfiguration> hadoop,
            Findings findings,
            Finding.Topic read,
            Finding.Topic damaged)
            implements Serializable {}

    private static final class TaskRows implements Iterator<InternalRow> {
        private final Scan scan;
        private final Iterator<Splits.Piece> pieces;
        private Splits.@Nullable Piece piece;
        private @Nullable Reader reader;
        private @Nullable InternalRow row;
        private long count;

        TaskRows(Scan scan, Splits.Task split) {
            this.scan = scan;
            this.pieces = split.pieces().iterator();
            scan.findings.readingSplit(scan.read, split.index());
            TaskContext.get().addTaskCompletionListener(task -> {
                scan.findings.add(new Finding(scan.read, count, 0, "", ""));
                IOUtils.closeStream(reader);
            });
        }

        @Override
        public boolean hasNext() {
            try {
                while (row == null && (reader != null || pieces.hasNext())) {
                    if (reader == null) {
                        piece = pieces.next();
                        reader = scan.format.open(
                                piece, scan.columns, scan.hadoop.value().value());
                    }
                    row = reader.next();
                    if (row == null) {
                        reader.damage().ifPresent(this::noteDamage);
                        reader.close();
                        reader = null;
                    }
                }
                return row != null;
            } catch (IOException e) {
                throw requireNonNull(piece).unreadable(e);
            }
        }

        private void noteDamage(String cause) {
            scan.findings.add(new Finding(
                    scan.damaged, 1, 0, cause, new Path(requireNonNull(piece).file()).toString()));
        }

        @Override
        public InternalRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            InternalRow next = requireNonNull(row);
            row = null;
            count++;
            return next;
        }
    }
}

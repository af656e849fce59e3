package io.pigonspark.spark.format;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.RunningTasks;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.session.SparkInternals;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;
import org.slf4j.LoggerFactory;

/** A folder of {@code part-*} files and {@code _SUCCESS}, written through Hadoop's commit so that it is whole or absent. */
public final class OutputFolder {
    /** Here an output is made under a hidden name, so that a driver that dies leaves nothing in a rerun's way. */
    private static final Set<String> RENAMES_FOLDERS = Set.of("file", "hdfs", "viewfs", "webhdfs", "swebhdfs");

    private final Settings settings;
    private final Location location;
    private final Path path;
    private final boolean overwrites;

    /**
     * The part files to write.
     *
     * @param shuffled whether Pig would write them from reducers, which shows in their names
     * @param least how many there must be, even if some are empty
     */
    public record Parts(boolean shuffled, int least) {
        /** The rows, with an empty partition for each part that they lack. */
        public JavaRDD<InternalRow> padded(Session session, JavaRDD<InternalRow> rows) {
            int lacking = Math.max(1, least) - rows.getNumPartitions();
            return lacking <= 0 ? rows : rows.union(session.context().parallelize(List.of(), lacking));
        }
    }

    /** Writes one partition's rows, on an executor. */
    public interface PartWriter extends Serializable {
        /** The file's name may take a suffix. Gives the number of rows. */
        long write(Iterator<InternalRow> rows, Path file, Configuration hadoop) throws IOException;
    }

    public OutputFolder(Settings settings, Location location, boolean overwrites) {
        this.settings = settings;
        this.location = location;
        this.path = settings.resolve(location.path(), location.span());
        this.overwrites = overwrites;
    }

    public Path path() {
        return path;
    }

    public void check() {
        try {
            if (!overwrites && path.getFileSystem(settings.hadoop()).exists(path) && !settings.mayReplace(path)) {
                throw alreadyExists(location, path.toString());
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new ScriptError(
                    ErrorCode.OUTPUT, location.span(), "cannot write '" + location.path() + "': " + Causes.describe(e));
        }
    }

    public static ScriptError alreadyExists(Location location, String path) {
        return new ScriptError(
                ErrorCode.OUTPUT,
                location.span(),
                "the output already exists: " + path,
                "choose another path, or remove it first with: rmf " + location.path());
    }

    /** Writes the rows, and some small files beside them. Gives the number of rows. */
    public long write(
            Session session, JavaRDD<InternalRow> rows, Parts parts, PartWriter writer, Map<String, byte[]> sidecars)
            throws IOException {
        check();
        FileSystem files = path.getFileSystem(settings.hadoop());
        boolean replaces = files.exists(path);
        // An old output stays until the new one is whole, for the script may be reading it.
        Path target = replaces || RENAMES_FOLDERS.contains(files.getUri().getScheme())
                ? new Path(path.getParent(), "_" + StringUtils.left(path.getName(), 50) + "-" + UUID.randomUUID())
                : path;
        Runnable cleaning = () -> discard(files, target);
        ShutdownHookManager.get().addShutdownHook(cleaning, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
        try {
            long written = writeInto(target, session, rows, parts, writer, sidecars);
            ShutdownHookManager.get().removeShutdownHook(cleaning);
            if (!target.equals(path)) {
                publish(files, target, replaces);
            }
            return written;
        } finally {
            if (!ShutdownHookManager.get().isShutdownInProgress()) {
                ShutdownHookManager.get().removeShutdownHook(cleaning);
            }
        }
    }

    private static void discard(FileSystem files, Path folder) {
        try {
            files.delete(folder, true);
        } catch (IOException e) {
            LoggerFactory.getLogger(OutputFolder.class).warn("cannot remove {}", folder, e);
        }
    }

    /** Of two runs into one path, the later fails. Hadoop moves a folder into one that exists, where its name hides it. */
    private void publish(FileSystem files, Path staged, boolean replaces) throws IOException {
        if (replaces) {
            files.delete(path, true);
        }
        Path inside = new Path(path, staged.getName());
        if (!files.exists(path) && !files.rename(staged, path)) {
            throw new IOException("cannot write " + path + "; the new output is in " + staged);
        }
        if (files.exists(staged) || files.exists(inside)) {
            discard(files, staged);
            discard(files, inside);
            throw alreadyExists(location, path.toString());
        }
    }

    private long writeInto(
            Path target,
            Session session,
            JavaRDD<InternalRow> rows,
            Parts parts,
            PartWriter writer,
            Map<String, byte[]> sidecars)
            throws IOException {
        FileSystem files = target.getFileSystem(settings.hadoop());
        Job job = new Job(
                target.toUri(),
                Long.toString(System.currentTimeMillis()),
                rows.id(),
                parts.shuffled,
                session.hadoop(),
                writer);
        TaskAttemptContext setup = job.attempt(0, 0);
        PathOutputCommitter committer = job.committer(setup);
        committer.setupJob(setup);
        long written;
        RunningTasks tasks = new RunningTasks(session);
        try {
            written = parts
                    .padded(session, rows)
                    .mapPartitionsWithIndex(
                            (index, part) -> List.of(job.writePart(index, part)).iterator(), true)
                    .collect()
                    .stream()
                    .mapToLong(count -> count)
                    .sum();
            for (Map.Entry<String, byte[]> sidecar : sidecars.entrySet()) {
                try (OutputStream out = files.create(new Path(target, sidecar.getKey()))) {
                    out.write(sidecar.getValue());
                }
            }
            committer.commitJob(setup);
        } catch (Exception e) { // Spark throws its checked exceptions undeclared.
            tasks.awaitNone();
            committer.abortJob(setup, JobStatus.State.FAILED);
            files.delete(target, true);
            throw e;
        } finally {
            tasks.close();
        }

        return written;
    }

    private record Job(
            URI folder,
            String started,
            int number,
            boolean shuffled,
            Broadcast<SerializableConfiguration> hadoop,
            PartWriter writer)
            implements Serializable {
        TaskAttemptContext attempt(int partition, int attempt) {
            return new TaskAttemptContextImpl(
                    hadoop.value().value(),
                    new TaskAttemptID(started, number, shuffled ? TaskType.REDUCE : TaskType.MAP, partition, attempt));
        }

        PathOutputCommitter committer(TaskAttemptContext attempt) throws IOException {
            return PathOutputCommitterFactory.createCommitter(new Path(folder), attempt);
        }

        long writePart(int partition, Iterator<InternalRow> rows) throws IOException {
            TaskContext task = TaskContext.get();
            TaskAttemptContext attempt =
                    attempt(partition, task.stageAttemptNumber() << Short.SIZE | task.attemptNumber());
            PathOutputCommitter committer = committer(attempt);
            committer.setupTask(attempt);
            try {
                String name = String.format(Locale.ROOT, "part-%s-%05d", shuffled ? "r" : "m", partition);
                long count = writer.write(rows, new Path(committer.getWorkPath(), name), attempt.getConfiguration());
                SparkInternals.commitTask(committer, attempt);
                return count;
            } catch (Exception e) {
                committer.abortTask(attempt);
                throw e;
            }
        }
    }
}

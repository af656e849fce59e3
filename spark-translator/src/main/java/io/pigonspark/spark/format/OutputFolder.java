package io.pigonspark.spark.format;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.RunningTasks;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.slf4j.LoggerFactory;

/** A folder of {@code part-*} files and {@code _SUCCESS}, written through Hadoop's commit so that it is whole or absent. */
public final class OutputFolder {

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
            FileSystem files = path.getFileSystem(settings.hadoop());
            if (!overwrites
                    && files.exists(path)
                    && !settings.mayReplace(path)
                    && !LandingInPlace.isUnfinished(files, path)) {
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
        Landing landing = RENAMES_FOLDERS.contains(files.getUri().getScheme())
                ? new LandingBeside(files, path, replaces)
                : new LandingInPlace(files, path, replaces && !LandingInPlace.isUnfinished(files, path));
        PartsJob job = new PartsJob(
                landing.folder().toUri(),
                Long.toString(System.currentTimeMillis()),
                rows.id(),
                landing.attempt(),
                parts.shuffled,
                session.hadoop(),
                writer);
        Runnable cleaning = () -> discardAtExit(landing);
        ShutdownHookManager.get().addShutdownHook(cleaning, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
        long written;
        try {
            written = commit(session, job, parts.padded(session, rows), landing, sidecars);
        } finally {
            if (!ShutdownHookManager.get().isShutdownInProgress()) {
                ShutdownHookManager.get().removeShutdownHook(cleaning);
            }
        }
        if (!landing.publish()) {
            throw alreadyExists(location, path.toString());
        }
        return written;
    }

    private static void discardAtExit(Landing landing) {
        try {
            landing.discard();
        } catch (IOException e) {
            LoggerFactory.getLogger(OutputFolder.class).warn("cannot remove {}", landing.folder(), e);
        }
    }

    private long commit(
            Session session, PartsJob job, JavaRDD<InternalRow> rows, Landing landing, Map<String, byte[]> sidecars)
            throws IOException {
        TaskAttemptContext setup = job.attempt(0, 0);
        PathOutputCommitter committer = job.committer(setup);
        RunningTasks tasks = new RunningTasks(session);
        try {
            committer.setupJob(setup);

            long written = rows
                    .mapPartitionsWithIndex(
                            (index, part) -> List.of(job.writePart(index, part)).iterator(), true)
                    .collect()
                    .stream()
                    .mapToLong(count -> count)
                    .sum();
            if (!landing.mayCommit()) {
                throw alreadyExists(location, path.toString());
            }
            writeSidecars(landing.folder(), sidecars);
            committer.commitJob(setup);
            // A committer that replaces the folder has removed them.
            if (!(committer instanceof FileOutputCommitter)) {
                writeSidecars(landing.folder(), sidecars);
            }
            return written;
        } catch (Exception e) {
            // Spark throws its checked exceptions undeclared.
            tasks.awaitNone();
            if (landing.mayAbort()) {
                committer.abortJob(setup, JobStatus.State.FAILED);
            }
            if (!landing.isOurs()) {
                throw alreadyExists(location, path.toString());
            }
            landing.discard();
            throw e;
        } finally {
            tasks.close();
        }
    }

    private void writeSidecars(Path folder, Map<String, byte[]> sidecars) throws IOException {
        for (Map.Entry<String, byte[]> sidecar : sidecars.entrySet()) {
            try (OutputStream out =
                    folder.getFileSystem(settings.hadoop()).create(new Path(folder, sidecar.getKey()))) {
                out.write(sidecar.getValue());
            }
        }
    }
}

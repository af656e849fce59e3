package io.pigonspark.spark.bridge;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.session.RunningTasks;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.shipping.WorkingFile;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreResources;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** STORE with a StoreFunc, through the commit of its own OutputFormat. */
final class UserStore implements Storer {
    private final Frontend frontend;
    private final Location location;
    private final FunctionSpec spec;
    private final StoreSetup setup;
    private @Nullable Checked checked;

    /** The storer once it has seen the schema, with the context in which it has kept that. */
    private record Checked(Guest guest, StoreFuncInterface storer, Configuration job, List<WorkingFile> files) {}

    UserStore(Frontend frontend, Location location, FunctionSpec spec) {
        this.frontend = frontend;
        this.location = location;
        this.spec = spec;
        this.setup = frontend.ask(spec, ErrorCode.ARGUMENT, "cannot use " + spec.name(), () -> {
            StoreSetup relative = new StoreSetup(UserClass.of(spec), location.path(), frontend.newSignature());
            return new StoreSetup(
                    relative.user(),
                    relative.create()
                            .relToAbsPathForStoreLocation(
                                    location.path(), frontend.settings().workingDirectory()),
                    relative.signature());
        });
    }

    /** Several STOREs may write to one table or database, though not to one folder. */
    @Override
    public Path path() {
        String folder = checked == null ? null : checked.job.get(FileOutputFormat.OUTDIR);
        return folder != null
                ? new Path(folder)
                : new Path(Places.of(Objects.toString(setup.location(), "")), setup.signature());
    }

    @Override
    public void check(Schema schema) {
        Guest guest = frontend.apart();
        checked = ask(guest, () -> {
            StoreFuncInterface storer = setup.create();
            if (!schema.isOpen()) {
                storer.checkSchema(new ResourceSchema(PigSchemas.toPig(schema)));
            }
            Job job = frontend.newJob();
            storer.setStoreLocation(setup.location(), job);
            List<WorkingFile> files = storer instanceof StoreResources needs
                    ? frontend.provide(needs.getCacheFiles(), needs.getShipFiles())
                    : List.of();
            storer.addCredentials(job.getCredentials(), job.getConfiguration());
            refuseExisting(storer, job);
            frontend.keep(job.getCredentials());
            return new Checked(guest, storer, job.getConfiguration(), files);
        });
    }

    private void refuseExisting(StoreFuncInterface storer, Job job) throws IOException, InterruptedException {
        try {
            storer.getOutputFormat().checkOutputSpecs(job);
        } catch (org.apache.hadoop.mapred.FileAlreadyExistsException
                | org.apache.hadoop.fs.FileAlreadyExistsException e) {
            if (!UserCommit.overwrites(storer)
                    && UserCommit.freeFolder(job.getConfiguration()).isEmpty()) {
                throw OutputFolder.alreadyExists(location, setup.location());
            }
        }
    }

    private <T> T ask(Guest guest, Callable<T> question) {
        return guest.ask(spec, ErrorCode.OUTPUT, spec.name() + " cannot write '" + location.path() + "'", question);
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        check(schema);
        Checked ready = requireNonNull(checked);
        Snapshot snapshot = frontend.snapshot(ready.guest);
        snapshot.writeTo(ready.job);
        Guest guest = ready.guest.in(ready.job);
        JobID id = new JobID(Long.toString(System.currentTimeMillis()), rows.id());
        ready.job.set(MRJobConfig.ID, id.toString());
        TaskAttemptContext whole =
                new TaskAttemptContextImpl(ready.job, new TaskAttemptID(new TaskID(id, TaskType.MAP, 0), 0));
        UserCommit commit = new UserCommit(location, setup, ready.storer, whole);
        RunningTasks tasks = new RunningTasks(session);
        long written;
        try {
            ask(guest, commit::begin);
            UserWrite write = new UserWrite(
                    setup,
                    frontend.snapshot(ready.guest),
                    ready.files,
                    session.context().broadcast(new SerializableConfiguration(whole.getConfiguration())),
                    session.site(new Origin(location.path(), spec.span())),
                    id.toString(),
                    parts.shuffled() ? TaskType.REDUCE : TaskType.MAP,
                    schema);
            written =
                    parts
                            .padded(session, rows)
                            .mapPartitions(
                                    part -> List.of(write.writePart(part)).iterator())
                            .collect()
                            .stream()
                            .mapToLong(count -> count)
                            .sum();
            ask(guest, () -> commit.finish(schema));
        } catch (Exception e) {
            // Spark throws its checked exceptions undeclared.
            tasks.awaitNone();
            afterFailure(guest, commit::abort, e);
            throw e;
        } finally {
            tasks.close();
        }
        // The output is whole now, and stays whatever this does.
        ask(guest, commit::cleanUp);
        return written;
    }

    @Override
    public void failedBeforeStore(Exception cause) {
        Checked ready = checked;
        if (ready != null) {
            afterFailure(
                    ready.guest.in(ready.job),
                    () -> {
                        // The usual cleanup removes the location, which may be an output that was to be replaced.
                        if (!UserCommit.overwrites(ready.storer)
                                && (ready.job.get(FileOutputFormat.OUTDIR) == null
                                        || UserCommit.freeFolder(ready.job).isPresent())) {
                            ready.storer.cleanupOnFailure(setup.location(), Job.getInstance(ready.job));
                        }
                        return ready;
                    },
                    cause);
        }
    }

    private void afterFailure(Guest guest, Callable<?> cleanup, Exception cause) {
        try {
            ask(guest, cleanup);
        } catch (ScriptError e) {
            cause.addSuppressed(e);
        }
    }

    @Override
    public boolean writesOnlyItsFolder() {
        return false;
    }
}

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
import io.pigonspark.spark.session.Session;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.FuncSpec;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreMetadata;
import org.apache.pig.StoreResources;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.impl.plan.OperatorKey;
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
    private record Checked(Guest guest, StoreFuncInterface storer, Configuration job, boolean replaces) {}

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
            if (storer instanceof StoreResources files) {
                frontend.provide(files.getCacheFiles(), files.getShipFiles());
            }
            return new Checked(guest, storer, job.getConfiguration(), exists(storer, job));
        });
    }

    private boolean exists(StoreFuncInterface storer, Job job) throws IOException, InterruptedException {
        try {
            storer.getOutputFormat().checkOutputSpecs(job);
            return false;
        } catch (org.apache.hadoop.mapred.FileAlreadyExistsException
                | org.apache.hadoop.fs.FileAlreadyExistsException e) {
            if (storer instanceof OverwritableStoreFunc overwriting && overwriting.shouldOverwrite()) {
                return true;
            }
            throw OutputFolder.alreadyExists(location, setup.location());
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
        OutputCommitter committer = ask(guest, () -> begin(ready, whole));
        UserWrite write = new UserWrite(
                setup,
                frontend.snapshot(ready.guest),
                session.context().broadcast(new SerializableConfiguration(whole.getConfiguration())),
                session.site(new Origin(location.path(), spec.span())),
                id.toString(),
                parts.shuffled() ? TaskType.REDUCE : TaskType.MAP,
                schema);
        try {
            long written = parts
                    .padded(session, rows)
                    .mapPartitions(part -> List.of(write.writePart(part)).iterator())
                    .collect()
                    .stream()
                    .mapToLong(count -> count)
                    .sum();
            return ask(guest, () -> {
                commit(ready.storer, committer, whole, schema);
                return written;
            });
        } catch (Exception e) { // Spark throws its checked exceptions undeclared.
            abort(guest, ready.storer, committer, whole, e);
            throw e;
        }
    }

    private OutputCommitter begin(Checked ready, TaskAttemptContext job) throws IOException, InterruptedException {
        if (ready.replaces) {
            POStore described = new POStore(new OperatorKey());
            described.setSFile(new FileSpec(setup.location(), new FuncSpec(spec.name())));
            ((OverwritableStoreFunc) ready.storer).cleanupOutput(described, Job.getInstance(job.getConfiguration()));
        }
        OutputCommitter committer = ready.storer.getOutputFormat().getOutputCommitter(job);
        committer.setupJob(job);
        return committer;
    }

    private void commit(StoreFuncInterface storer, OutputCommitter committer, TaskAttemptContext job, Schema schema)
            throws IOException {
        committer.commitJob(job);
        if (storer instanceof StoreMetadata metadata && !schema.isOpen()) {
            metadata.storeSchema(
                    new ResourceSchema(PigSchemas.toPig(schema)),
                    setup.location(),
                    Job.getInstance(job.getConfiguration()));
        }
        try {
            storer.cleanupOnSuccess(setup.location(), Job.getInstance(job.getConfiguration()));
        } catch (AbstractMethodError e) {
            // Storers older than Pig 0.11 lack the method, and Pig passes over them too.
        }
    }

    private void abort(
            Guest guest,
            StoreFuncInterface storer,
            OutputCommitter committer,
            TaskAttemptContext job,
            Exception cause) {
        try {
            ask(guest, () -> {
                committer.abortJob(job, JobStatus.State.FAILED);
                storer.cleanupOnFailure(setup.location(), Job.getInstance(job.getConfiguration()));
                return job;
            });
        } catch (ScriptError e) {
            cause.addSuppressed(e);
        }
    }

    @Override
    public boolean writesOnlyItsFolder() {
        return false;
    }
}

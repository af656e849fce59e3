package io.pigonspark.spark.bridge;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.Landing;
import io.pigonspark.spark.format.LandingInPlace;
import io.pigonspark.spark.format.OutputFolder;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.pig.FuncSpec;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreMetadata;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.impl.plan.OperatorKey;
import org.jspecify.annotations.Nullable;

/** The driver's part in the job of a StoreFunc. */
final class UserCommit {
    private final Location location;
    private final StoreSetup setup;
    private final StoreFuncInterface storer;
    private final TaskAttemptContext job;
    private @Nullable Landing landing;
    private @Nullable OutputCommitter committer;

    UserCommit(Location location, StoreSetup setup, StoreFuncInterface storer, TaskAttemptContext job) {
        this.location = location;
        this.setup = setup;
        this.storer = storer;
        this.job = job;
    }

    static boolean overwrites(StoreFuncInterface storer) {
        return storer instanceof OverwritableStoreFunc overwriting && overwriting.shouldOverwrite();
    }

    /** The folder that the storer writes, if it has one, and nothing is there but what a dead run has left. */
    static Optional<Path> freeFolder(Configuration job) throws IOException {
        String name = job.get(FileOutputFormat.OUTDIR);
        if (name == null) {
            return Optional.empty();
        }
        Path folder = new Path(name);
        FileSystem files = folder.getFileSystem(job);
        return !files.exists(folder) || LandingInPlace.isUnfinished(files, folder)
                ? Optional.of(folder)
                : Optional.empty();
    }

    private Job newJob() throws IOException {
        return Job.getInstance(job.getConfiguration());
    }

    UserCommit begin() throws IOException, InterruptedException {
        if (overwrites(storer)) {
            POStore described = new POStore(new OperatorKey());
            described.setSFile(
                    new FileSpec(setup.location(), new FuncSpec(setup.user().name())));
            ((OverwritableStoreFunc) storer).cleanupOutput(described, newJob());
        }
        Configuration settings = job.getConfiguration();
        Optional<Path> folder = freeFolder(settings);
        if (folder.isPresent() && storer.getOutputFormat().getOutputCommitter(job) instanceof PathOutputCommitter) {
            landing = new LandingInPlace(folder.get().getFileSystem(settings), folder.get(), false);
            settings.setInt(MRJobConfig.APPLICATION_ATTEMPT_ID, landing.attempt());
        }
        committer = storer.getOutputFormat().getOutputCommitter(job);
        committer.setupJob(job);
        return this;
    }

    UserCommit finish(Schema schema) throws IOException {
        if (landing != null && !landing.mayCommit()) {
            throw OutputFolder.alreadyExists(location, setup.location());
        }
        requireNonNull(committer).commitJob(job);
        if (storer instanceof StoreMetadata metadata && !schema.isOpen()) {
            metadata.storeSchema(new ResourceSchema(PigSchemas.toPig(schema)), setup.location(), newJob());
        }
        if (landing != null) {
            landing.publish();
        }
        return this;
    }

    UserCommit cleanUp() throws IOException {
        try {
            storer.cleanupOnSuccess(setup.location(), newJob());
        } catch (AbstractMethodError e) {
            // Storers older than Pig 0.11 lack the method, and Pig passes over them too.
        }
        return this;
    }

    UserCommit abort() throws IOException {
        try {
            if (committer != null && (landing == null || landing.mayAbort())) {
                committer.abortJob(job, JobStatus.State.FAILED);
            }
        } finally {
            // The usual cleanup removes the folder, which a later run may have taken.
            if (landing == null || landing.isOurs()) {
                storer.cleanupOnFailure(setup.location(), newJob());
            }
        }
        return this;
    }
}

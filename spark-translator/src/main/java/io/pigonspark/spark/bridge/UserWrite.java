package io.pigonspark.spark.bridge;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.shipping.TaskIds;
import io.pigonspark.spark.shipping.WorkingFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.executor.CommitDeniedException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;

/** Writes one partition through a StoreFunc. */
record UserWrite(
        StoreSetup setup,
        Snapshot snapshot,
        List<WorkingFile> files,
        Broadcast<SerializableConfiguration> job,
        CallSite site,
        String jobId,
        TaskType type,
        Schema schema)
        implements Serializable {
    private record Opened(
            StoreFuncInterface storer,
            TaskAttemptContext attempt,
            OutputCommitter committer,
            RecordWriter<?, ?> writer,
            Tolerance tolerance) {}

    /** Gives the number of rows. */
    long writePart(Iterator<InternalRow> rows) {
        Guest guest = Berth.of(snapshot).apart(snapshot, files, job.value().value(), site);
        Supplier<String> failure = () -> setup.user().name() + " cannot write " + setup.location();
        Opened part = guest.run(setup.user(), failure, () -> open(guest.job()));
        try {
            Function<InternalRow, Tuple> tuples = ToPig.rows(schema);
            long count = 0;
            for (; rows.hasNext(); count++) {
                put(guest, part, tuples.apply(rows.next()));
            }
            Optional<CommitDeniedException> denied = guest.run(setup.user(), failure, () -> commit(part));
            // Spark must see this as it is, or it counts a speculative task that lost as one that failed.
            denied.ifPresent(ExceptionUtils::rethrow);
            return count;
        } catch (Exception e) { // Spark throws its checked exceptions undeclared.
            abort(guest, part, e);
            throw e;
        }
    }

    private static Optional<CommitDeniedException> commit(Opened part) throws IOException, InterruptedException {
        part.writer.close(part.attempt);
        try {
            SparkInternals.commitTask(part.committer, part.attempt);
            return Optional.empty();
        } catch (Exception e) {
            if (e instanceof CommitDeniedException denied) {
                return Optional.of(denied);
            }
            throw e;
        }
    }

    private Opened open(Configuration configuration) throws IOException, InterruptedException {
        TaskAttemptID id = TaskIds.of(TaskContext.get(), JobID.forName(jobId), type);
        TaskIds.set(configuration, id);
        StoreFuncInterface storer = setup.create();
        Job located = Job.getInstance(configuration);
        storer.setStoreLocation(setup.location(), located);
        ConfigurationUtil.mergeConf(configuration, located.getConfiguration());
        TaskAttemptContext attempt = new TaskAttemptContextImpl(configuration, id, PigStatusReporter.getInstance());
        OutputFormat<?, ?> format = storer.getOutputFormat();
        OutputCommitter committer = format.getOutputCommitter(attempt);
        if (committer instanceof PathOutputCommitter files && files.getWorkPath() != null) {
            configuration.set("mapreduce.task.output.dir", files.getWorkPath().toString());
        }
        committer.setupTask(attempt);
        RecordWriter<?, ?> writer = format.getRecordWriter(attempt);
        storer.prepareToWrite(writer);
        return new Opened(storer, attempt, committer, writer, new Tolerance(storer, setup.signature(), configuration));
    }

    private void put(Guest guest, Opened part, Tuple tuple) {
        guest.run(setup.user(), () -> setup.user().name() + " failed on " + Failure.preview(tuple), () -> {
            try {
                part.storer.putNext(tuple);
                part.tolerance.succeeded();
            } catch (IOException | RuntimeException e) {
                if (!part.tolerance.bears(e)) {
                    throw e;
                }
            }
            return tuple;
        });
    }

    /** The writer stays open, as in Hadoop: closing it could send a database the rows of a task that has failed. */
    private static void abort(Guest guest, Opened part, Exception cause) {
        try {
            guest.call(() -> {
                part.committer.abortTask(part.attempt);
                return part;
            });
        } catch (Exception e) {
            cause.addSuppressed(e);
        }
    }
}

package io.pigonspark.spark.format;

import io.pigonspark.spark.session.SparkInternals;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Iterator;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;

/** What the driver and the tasks know of a job that writes part files through Hadoop's commit. */
record PartsJob(
        URI folder,
        String started,
        int number,
        int run,
        boolean shuffled,
        Broadcast<SerializableConfiguration> hadoop,
        OutputFolder.PartWriter writer)
        implements Serializable {
    private static final String S3_COMMITTER = "fs.s3a.committer.name";

    TaskAttemptContext attempt(int partition, int attempt) {
        JobConf job = new JobConf(hadoop.value().value());
        job.setInt(MRJobConfig.APPLICATION_ATTEMPT_ID, run);
        // Hadoop's default renames each task's files, which on S3 is a copy that can stop halfway.
        if (job.getTrimmed(S3_COMMITTER, "file").equals("file")) {
            job.set(S3_COMMITTER, "magic");
        }
        return new TaskAttemptContextImpl(
                job, new TaskAttemptID(started, number, shuffled ? TaskType.REDUCE : TaskType.MAP, partition, attempt));
    }

    PathOutputCommitter committer(TaskAttemptContext attempt) throws IOException {
        return PathOutputCommitterFactory.createCommitter(new Path(folder), attempt);
    }

    long writePart(int partition, Iterator<InternalRow> rows) throws IOException {
        TaskContext task = TaskContext.get();
        TaskAttemptContext attempt = attempt(partition, task.stageAttemptNumber() << Short.SIZE | task.attemptNumber());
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

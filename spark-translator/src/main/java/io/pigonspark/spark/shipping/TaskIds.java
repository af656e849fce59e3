package io.pigonspark.spark.shipping;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.spark.TaskContext;

/** Tells code that was written for MapReduce which task it runs in. */
public final class TaskIds {
    private TaskIds() {}

    public static TaskAttemptID of(TaskContext task, JobID job, TaskType type) {
        return new TaskAttemptID(
                job.getJtIdentifier(),
                job.getId(),
                type,
                task.partitionId(),
                task.stageAttemptNumber() << Short.SIZE | task.attemptNumber());
    }

    public static void set(Configuration job, TaskAttemptID attempt) {
        job.set(MRJobConfig.ID, attempt.getJobID().toString());
        job.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
        job.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
        job.setBoolean(MRJobConfig.TASK_ISMAP, attempt.getTaskType() == TaskType.MAP);
        job.setInt(MRJobConfig.TASK_PARTITION, attempt.getTaskID().getId());
        job.setInt("mapreduce.task.index", attempt.getTaskID().getId());
    }
}

package io.pigonspark.spark.session;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.slf4j.LoggerFactory;

/** Counts the tasks that a thread's jobs have running. Spark reports a job's failure while its other tasks still write. */
public final class RunningTasks extends SparkListener implements AutoCloseable {
    private static final String PROPERTY = "pigonspark.tasks";
    private static final long PATIENCE_MILLIS = 10_000;

    private final String mark = UUID.randomUUID().toString();
    private final Set<Integer> stages = new HashSet<>();
    private final Set<Long> tasks = new HashSet<>();
    private final SparkContext spark;

    public RunningTasks(Session session) {
        this.spark = session.spark().sparkContext();
        spark.setLocalProperty(PROPERTY, mark);
        spark.addSparkListener(this);
    }

    @Override
    public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
        if (event.properties() != null && mark.equals(event.properties().getProperty(PROPERTY))) {
            stages.add(event.stageInfo().stageId());
        }
    }

    @Override
    public synchronized void onTaskStart(SparkListenerTaskStart event) {
        if (stages.contains(event.stageId())) {
            tasks.add(event.taskInfo().taskId());
        }
    }

    @Override
    public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
        tasks.remove(event.taskInfo().taskId());
        notifyAll();
    }

    /** Gives up on a task that does not heed its end. */
    public void awaitNone() {
        long deadline = System.currentTimeMillis() + PATIENCE_MILLIS;
        try {
            spark.listenerBus().waitUntilEmpty(PATIENCE_MILLIS);
            synchronized (this) {
                while (!tasks.isEmpty() && !spark.isStopped() && System.currentTimeMillis() < deadline) {
                    wait(100);
                }
            }
        } catch (TimeoutException | InterruptedException e) {
            LoggerFactory.getLogger(RunningTasks.class).warn("tasks may still be running", e);
        }
    }

    @Override
    public void close() {
        spark.removeSparkListener(this);
        spark.setLocalProperty(PROPERTY, null);
    }
}

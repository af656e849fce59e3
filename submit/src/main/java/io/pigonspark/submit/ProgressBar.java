package io.pigonspark.submit;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaSparkStatusTracker;

/** One line on a terminal that shows how far the running stages have come. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final long PERIOD_MILLIS = 200;
    private static final String ERASE_LINE = "\r\033[K";

    private final JavaSparkStatusTracker tracker;
    private final PrintStream err;
    private final Timer timer = new Timer("progress", true);
    private boolean visible;
    private boolean closed;

    ProgressBar(JavaSparkStatusTracker tracker, PrintStream err) {
        this.tracker = tracker;
        this.err = err;
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        draw();
                    }
                },
                PERIOD_MILLIS,
                PERIOD_MILLIS);
    }

    private synchronized void draw() {
        List<SparkStageInfo> stages = Arrays.stream(tracker.getActiveStageIds())
                .mapToObj(tracker::getStageInfo)
                .filter(Objects::nonNull)
                .toList();
        int total = stages.stream().mapToInt(SparkStageInfo::numTasks).sum();
        if (total == 0 || closed) {
            clear();
            return;
        }
        int done = Math.min(
                total,
                stages.stream().mapToInt(SparkStageInfo::numCompletedTasks).sum());
        int filled = (int) ((long) WIDTH * done / total);
        err.print(ERASE_LINE + "Stage " + (stages.get(0).stageId() + 1) + " [" + "#".repeat(filled)
                + ".".repeat(WIDTH - filled) + "] " + done + "/" + total + " tasks");
        err.flush();
        visible = true;
    }

    /** Prints something on a clean line. */
    synchronized void around(Runnable printing) {
        clear();
        printing.run();
    }

    private void clear() {
        if (visible) {
            err.print(ERASE_LINE);
            err.flush();
            visible = false;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.cancel();
        clear();
    }
}

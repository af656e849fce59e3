package io.pigonspark.spark.session;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** Lets another thread stop the statements that are running, with their Spark jobs and the programs that they wait for. */
public final class Cancellation {
    private final String tag = "pig-on-spark-" + UUID.randomUUID();
    private final Set<Process> programs = ConcurrentHashMap.newKeySet();
    private volatile @Nullable SparkContext spark;
    private volatile boolean requested;

    /** It reaches only what runs now, so call it until the statements have ended. */
    public void request() {
        requested = true;
        SparkContext context = spark;
        if (context != null && !context.isStopped()) {
            context.cancelJobsWithTag(tag);
        }
        for (Process program : programs) {
            program.descendants().forEach(ProcessHandle::destroy);
            program.destroy();
        }
    }

    public boolean isRequested() {
        return requested;
    }

    public void check() {
        if (requested) {
            throw new ScriptError(ErrorCode.CANCELLED, null, "cancelled");
        }
    }

    public Process watch(Process program) {
        programs.add(program);
        programs.removeIf(earlier -> !earlier.isAlive());
        return program;
    }

    /** The jobs that this thread starts from now on are ours. The thread must be too, for nothing undoes this. */
    void claimJobs(SparkContext context) {
        check();
        spark = context;
        context.addJobTag(tag);
        context.setInterruptOnCancel(true);
    }
}

package io.pigonspark.spark.rows;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;

/**
 * The memory that all tables and sorters of one task hold between them. Spark cannot make them spill, so they leave part of
 * the task's memory to its own operators and its shuffle.
 */
final class TaskBudget extends MemoryConsumer {
    private static final double OUR_PART = 0.6;
    private static final long RESERVED_BY_SPARK = 300L << 20;
    private static final Pattern LOCAL = Pattern.compile("local(?:\\[(\\d+).*)?");
    private static final Map<Long, TaskBudget> RUNNING = new ConcurrentHashMap<>();

    private final long most;
    private long given;

    private TaskBudget(TaskContext task) {
        super(task.taskMemoryManager(), task.taskMemoryManager().pageSizeBytes(), MemoryMode.ON_HEAP);
        SparkConf conf = SparkEnv.get().conf();
        double pool =
                (Runtime.getRuntime().maxMemory() - RESERVED_BY_SPARK) * conf.getDouble("spark.memory.fraction", 0.6);
        this.most = (long) (OUR_PART * pool / tasksAtOnce(conf));
    }

    static TaskBudget of(TaskContext task) {
        return RUNNING.computeIfAbsent(task.taskAttemptId(), id -> {
            TaskBudget budget = new TaskBudget(task);
            task.addTaskCompletionListener(ended -> {
                RUNNING.remove(id);
                budget.freeMemory(budget.getUsed());
            });
            return budget;
        });
    }

    /** Without a setting, an executor has all the machine's cores on Spark's own cluster, and one under other managers. */
    private static int tasksAtOnce(SparkConf conf) {
        String master = conf.get("spark.master", "");
        Matcher local = LOCAL.matcher(master);
        int usual = local.matches() && local.group(1) != null
                ? Integer.parseInt(local.group(1))
                : master.startsWith("local[") || master.startsWith("spark:")
                        ? Runtime.getRuntime().availableProcessors()
                        : 1;
        return Math.max(1, conf.getInt("spark.executor.cores", usual) / conf.getInt("spark.task.cpus", 1));
    }

    long most() {
        return most;
    }

    /**
     * Gives the bytes that were to be had. Spark is told of them, but has no say: where a table overflows decides the order of its rows, which must be the same
     * when a task runs again.
     */
    long take(long wanted) {
        long allowed = Math.min(wanted, most - given);
        given += allowed;
        acquireMemory(allowed);
        return allowed;
    }

    @Override
    public long spill(long size, MemoryConsumer trigger) {
        return 0;
    }
}

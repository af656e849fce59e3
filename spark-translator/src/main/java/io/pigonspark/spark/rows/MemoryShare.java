package io.pigonspark.spark.rows;

import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.jspecify.annotations.Nullable;

/** What one table or sorter may hold. Beyond a few megabytes it is asked of Spark, which then caches less. */
public final class MemoryShare {
    private static final long STEP = 4L << 20;
    /** A task's part of the heap is divided so, for several operators of ours and of Spark's work in it at once. */
    private static final int SHARES = 5;

    private final long most;
    private long granted;
    private @Nullable Consumer consumer;

    MemoryShare(long most) {
        this.most = most;
        this.granted = Math.min(most, STEP);
    }

    /** For all the rows of a task. */
    public static MemoryShare whole() {
        return upTo(RowStore.MOST_BYTES);
    }

    /** For one of the many operators that a nested block can have. */
    public static MemoryShare nested() {
        return upTo(whole().most / 2);
    }

    public static MemoryShare upTo(long bytes) {
        int cores = Runtime.getRuntime().availableProcessors();
        int tasks = TaskContext.get() == null ? cores : SparkEnv.get().conf().getInt("spark.executor.cores", cores);
        return new MemoryShare(Math.min(bytes, Runtime.getRuntime().maxMemory() / tasks / SHARES));
    }

    boolean covers(long bytes) {
        return bytes <= granted || (bytes <= most && grow(bytes));
    }

    private boolean grow(long bytes) {
        TaskContext task = TaskContext.get();
        long wanted = bytes - granted + STEP;
        if (consumer == null && task != null) {
            Consumer made = new Consumer(task.taskMemoryManager());
            task.addTaskCompletionListener(ended -> {
                made.freeMemory(made.getUsed());
            });
            consumer = made;
        }
        granted += consumer == null ? wanted : consumer.acquireMemory(wanted);
        return bytes <= granted;
    }

    private static final class Consumer extends MemoryConsumer {
        Consumer(TaskMemoryManager manager) {
            super(manager, manager.pageSizeBytes(), MemoryMode.ON_HEAP);
        }

        /** The owner spills by itself once it is refused. */
        @Override
        public long spill(long size, MemoryConsumer trigger) {
            return 0;
        }
    }
}

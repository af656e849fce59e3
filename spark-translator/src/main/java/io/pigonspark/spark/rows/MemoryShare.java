package io.pigonspark.spark.rows;

import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** What one table or sorter may hold. Beyond a little, it comes out of the task's budget. */
public final class MemoryShare {
    private static final long UNCOUNTED = 2L << 20;
    private static final long STEP = 4L << 20;
    private static final int NESTED_SHARES = 6;

    private final @Nullable TaskBudget budget;
    private final long most;
    private long granted;

    /** A share outside of any budget. */
    MemoryShare(long most) {
        this(null, most);
    }

    private MemoryShare(@Nullable TaskBudget budget, long most) {
        this.budget = budget;
        this.most = most;
        this.granted = budget == null ? most : UNCOUNTED;
    }

    /** For all the rows of a task. */
    public static MemoryShare whole() {
        return partOfBudget(2, RowStore.MOST_BYTES);
    }

    /** For one of the many operators that a nested block can have. */
    public static MemoryShare nested() {
        return upTo(RowStore.MOST_BYTES);
    }

    static MemoryShare upTo(long bytes) {
        return partOfBudget(NESTED_SHARES, bytes);
    }

    /** There is no task where Catalyst folds a constant. */
    private static MemoryShare partOfBudget(int shares, long bytes) {
        TaskContext task = TaskContext.get();
        TaskBudget budget = task == null ? null : TaskBudget.of(task);
        return new MemoryShare(budget, budget == null ? bytes : Math.min(bytes, budget.most() / shares));
    }

    boolean covers(long bytes) {
        if (bytes > granted && bytes <= most && budget != null) {
            granted += budget.take(bytes - granted + STEP);
        }
        return bytes <= granted;
    }
}

package io.pigonspark.spark.shipping;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskFailureListener;

/** What is to be done after a task's last row. In a task that stores, it comes before the commit, so that it can fail it. */
public final class TaskEnd {
    private static final ThreadLocal<Deque<Runnable>> WAITING = ThreadLocal.withInitial(ArrayDeque::new);

    private TaskEnd() {}

    /** The action runs on the task's thread, and not at all if the task fails. */
    public static void schedule(TaskContext task, Runnable action) {
        WAITING.get().add(action);
        task.addTaskFailureListener((TaskFailureListener) (failed, cause) -> WAITING.remove());
        task.addTaskCompletionListener(completed -> {
            try {
                runAll();
            } finally {
                WAITING.remove();
            }
        });
    }

    /** The same rows, after the last of which the actions run. */
    public static <T> Iterator<T> after(Iterator<T> rows) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                if (rows.hasNext()) {
                    return true;
                }
                runAll();
                return false;
            }

            @Override
            public T next() {
                return rows.next();
            }
        };
    }

    private static void runAll() {
        for (Deque<Runnable> waiting = WAITING.get(); !waiting.isEmpty(); ) {
            waiting.remove().run();
        }
    }
}

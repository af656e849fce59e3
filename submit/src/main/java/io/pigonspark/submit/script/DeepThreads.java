package io.pigonspark.submit.script;

import io.pigonspark.spark.session.Cancellation;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Passes over a plan recurse once for each statement of a script, so they run on threads with room for that. */
public final class DeepThreads {
    private static final long STACK_BYTES = 512L << 20;
    private static final long TICK_MILLIS = 50;

    /** After this many ticks, work that has not heeded its cancellation is waiting for something, such as a server. */
    private static final int PATIENCE = 60;

    private DeepThreads() {}

    public static Thread unstarted(Runnable task, String name) {
        Thread thread = new Thread(null, task, name, STACK_BYTES);
        // Spark finds our catalog through this loader, and a caller's may not have our jar.
        ClassLoader inherited = thread.getContextClassLoader();
        if (inherited == null
                || inherited.getResource(DeepThreads.class.getName().replace('.', '/') + ".class") == null) {
            thread.setContextClassLoader(DeepThreads.class.getClassLoader());
        }
        return thread;
    }

    /** Returns only once the work has ended. Interrupting the caller cancels it. */
    public static <T> T call(Callable<T> work, Cancellation cancellation) throws ExecutionException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = unstarted(task, "pig-on-spark");
        thread.start();
        boolean interrupted = false;
        try {
            for (int ticks = 0; ; ) {
                try {
                    return task.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                    cancellation.request();
                } catch (TimeoutException e) {
                    if (cancellation.isRequested()) {
                        cancellation.request();
                        if (++ticks == PATIENCE) {
                            thread.interrupt();
                        }
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}

package io.pigonspark.spark.bridge;

import java.lang.reflect.Array;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.pig.EvalFunc;
import org.apache.pig.builtin.MonitoredUDF;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** Runs a function that has Pig's MonitoredUDF annotation: a call that fails or takes too long gives its default. */
final class Monitor {
    private final Guest guest;
    private final EvalFunc<?> function;
    private final MonitoredUDF limits;

    /** The one thread ends soon after the last call. */
    private final ExecutorService thread = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new BasicThreadFactory.Builder().daemon(true).build());

    private Monitor(Guest guest, EvalFunc<?> function, MonitoredUDF limits) {
        this.guest = guest;
        this.function = function;
        this.limits = limits;
    }

    static Optional<Monitor> of(Guest guest, EvalFunc<?> function) {
        return Optional.ofNullable(function.getClass().getAnnotation(MonitoredUDF.class))
                .map(limits -> new Monitor(guest, function, limits));
    }

    @Nullable
    Object exec(Tuple input) throws ReflectiveOperationException, InterruptedException {
        Future<?> call = thread.submit(() -> guest.call(() -> function.exec(input)));
        try {
            return call.get(limits.duration(), limits.timeUnit());
        } catch (ExecutionException | TimeoutException e) {
            call.cancel(true);
            limits.errorCallback()
                    .getMethod(
                            e instanceof TimeoutException ? "handleTimeout" : "handleError",
                            EvalFunc.class,
                            Exception.class)
                    .invoke(null, function, e);
            Object defaults = Map.<Object, Object>of(
                            Integer.class,
                            limits.intDefault(),
                            Long.class,
                            limits.longDefault(),
                            Float.class,
                            limits.floatDefault(),
                            Double.class,
                            limits.doubleDefault(),
                            String.class,
                            limits.stringDefault())
                    .get(function.getReturnType());
            return defaults == null || Array.getLength(defaults) == 0 ? null : Array.get(defaults, 0);
        }
    }
}

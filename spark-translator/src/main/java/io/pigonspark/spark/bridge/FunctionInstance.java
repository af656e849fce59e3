package io.pigonspark.spark.bridge;

import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.shipping.TaskEnd;
import io.pigonspark.spark.value.LargeBag;
import io.pigonspark.spark.value.ValueFunction;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.TerminatingAccumulator;
import org.apache.pig.data.Tuple;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** The one instance that a call of a function has in a task. */
final class FunctionInstance {
    private final FunctionSetup setup;
    private final Guest guest;
    private final EvalFunc<?> function;
    private final @Nullable Monitor monitor;
    private final ValueFunction result;

    /** {@code result} makes Spark's value of what the function gives. */
    FunctionInstance(FunctionSetup setup, Snapshot snapshot, CallSite site, ValueFunction result) {
        Berth berth = Berth.of(snapshot);
        this.setup = setup;
        this.result = result;
        this.guest = berth.function(snapshot, setup.files(), site);
        this.function = guest.run(setup.user(), () -> "cannot make " + setup.name(), () -> {
            EvalFunc<?> made = JythonFunctions.isOne(setup.user())
                    ? berth.jython().get(setup.user(), snapshot.jythonFunctions())
                    : setup.user().create(EvalFunc.class);
            setup.start(made, guest);
            return setup.inStages() ? new InStages(setup, (Algebraic) made, guest) : made;
        });
        this.monitor = Monitor.of(guest, function).orElse(null);
        TaskContext task = TaskContext.get();
        if (task != null) {
            TaskEnd.schedule(
                    task,
                    () -> guest.run(
                            setup.user(),
                            () -> setup.name() + " failed to finish",
                            Executors.callable(function::finish)));
        }
    }

    EvalFunc<?> function() {
        return function;
    }

    @Nullable
    Object exec(Tuple input) {
        ClassLoader before = guest.enter();
        try {
            return result.applyOrNull(monitor == null ? function.exec(input) : monitor.exec(input));
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw guest.failed(setup.user(), failedOn(input), e);
        } finally {
            guest.leave(before);
        }
    }

    /** Gives a batch to an Accumulator, unless it has seen enough. */
    void accumulate(Tuple batch, boolean first) {
        Accumulator<?> accumulator = (Accumulator<?>) function;
        guest.run(setup.user(), () -> failedOn(batch), () -> {
            if (first) {
                accumulator.cleanup();
            }
            if (!(accumulator instanceof TerminatingAccumulator<?> impatient && impatient.isFinished())) {
                accumulator.accumulate(batch);
            }
            return batch;
        });
    }

    @Nullable
    Object accumulated(Tuple lastBatch) {
        Accumulator<?> accumulator = (Accumulator<?>) function;
        return guest.run(setup.user(), () -> failedOn(lastBatch), () -> {
                    Optional<Object> value = Optional.ofNullable(result.applyOrNull(accumulator.getValue()));
                    // The cleanup may empty a bag that has yet to be read.
                    if (value.orElse(null) instanceof LargeBag large) {
                        large.onClose(() -> guest.run(
                                setup.user(), () -> failedOn(lastBatch), Executors.callable(accumulator::cleanup)));
                    } else {
                        accumulator.cleanup();
                    }
                    return value;
                })
                .orElse(null);
    }

    private String failedOn(Tuple input) {
        return setup.name() + " failed on " + Failure.preview(input);
    }
}

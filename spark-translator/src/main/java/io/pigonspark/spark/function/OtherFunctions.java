package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.BOOLEAN;
import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.spark.function.Builtin.builtin;

import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.spark.kernel.Kernel;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The functions that are called for more than their arguments. */
public final class OtherFunctions {
    private OtherFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin(
                                "RANDOM",
                                "A double from 0 up to but not 1. The option is a seed. A task that runs again draws the same numbers.")
                        .takes()
                        .means(OtherFunctions::random)
                        .example("FLOOR(RANDOM())", "0.0"),
                builtin("UniqueID", "The task's number and the row's, which no other row has.")
                        .takes()
                        .named(call -> new Named(call.runEachTime(ScalarType.CHARARRAY, UniqueId::new), "uniqueid"))
                        .example("UniqueID()", "0-0"),
                builtin("Assert", "What ASSERT calls: true, or on false it fails the job with the message.")
                        .takes(BOOLEAN)
                        .or(BOOLEAN, CHARARRAY)
                        .means(call -> call.with(
                                        Expression.apply(
                                                Operation.COALESCE,
                                                ScalarType.BOOLEAN,
                                                call.argument(0),
                                                new Expression.Constant(true, ScalarType.BOOLEAN)),
                                        call.withDefaults(1, new Expression.Constant("", ScalarType.CHARARRAY))
                                                .argument(1))
                                .runEachTime(ScalarType.BOOLEAN, Check::new)));
    }

    private static Expression random(Invocation call) {
        if (call.options().isEmpty()) {
            return call.runEachTime(
                    ScalarType.DOUBLE,
                    () -> new Draw(ThreadLocalRandom.current().nextLong(), true));
        }
        if (!call.options().get(0).matches("-?\\d{1,18}")) {
            throw call.misuse("a whole number as its seed");
        }
        return call.runEachTime(
                ScalarType.DOUBLE, () -> new Draw(Long.parseLong(call.options().get(0)), false));
    }

    public static final class Draw extends Kernel {
        private final long seed;
        private final boolean differsByTask;
        private transient @Nullable Random random;

        /** With a seed of the script's own, Pig draws the same numbers in every task. */
        Draw(long seed, boolean differsByTask) {
            this.seed = seed;
            this.differsByTask = differsByTask;
        }

        public double invoke() {
            if (random == null) {
                random = new Random(
                        differsByTask ? new SplittableRandom(seed + TaskContext.getPartitionId()).nextLong() : seed);
            }
            return random.nextDouble();
        }
    }

    public static final class UniqueId extends Kernel {
        private transient long sequence;

        public UTF8String invoke() {
            return UTF8String.fromString(TaskContext.getPartitionId() + "-" + sequence++);
        }
    }

    public static final class Check extends Kernel {
        public boolean invoke(boolean holds, @Nullable UTF8String message) {
            if (!holds) {
                throw failure("assertion violated: " + message, null);
            }
            return true;
        }
    }
}

package io.pigonspark.spark.exchange;

import java.util.function.Supplier;

/** Tells a reader that its rows only go to a sample, so that it may leave most of them out. */
public final class Skimming {
    private static final ThreadLocal<Boolean> IS_ON = ThreadLocal.withInitial(() -> false);

    private Skimming() {}

    public static boolean isOn() {
        return IS_ON.get();
    }

    static <T> T doing(boolean on, Supplier<T> work) {
        IS_ON.set(on);
        try {
            return work.get();
        } finally {
            IS_ON.remove();
        }
    }
}

package io.pigonspark.spark.shipping;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Lends each running task a class loader of its own. Pig runs one task in a JVM at a time, so the user's classes keep
 * date formats, buffers and lookup tables in static fields that no two threads may share.
 */
public final class GuestLoaders {
    /** An executor is not told that a script has ended. */
    private static final int REMEMBERED_RUNS = 4;

    private static final Map<String, Deque<GuestLoader>> IDLE = new LinkedHashMap<>();

    private GuestLoaders() {}

    public static synchronized GuestLoader borrow(Shipment shipment) {
        GuestLoader loader = Objects.requireNonNullElseGet(idle(shipment.run()).poll(), GuestLoader::new);
        loader.extend(shipment);
        return loader;
    }

    public static synchronized void giveBack(String run, GuestLoader loader) {
        idle(run).push(loader);
    }

    static synchronized void forget(String run) {
        IDLE.remove(run);
    }

    private static Deque<GuestLoader> idle(String run) {
        if (!IDLE.containsKey(run) && IDLE.size() == REMEMBERED_RUNS) {
            IDLE.remove(IDLE.keySet().iterator().next());
        }
        return IDLE.computeIfAbsent(run, unseen -> new ArrayDeque<>());
    }
}

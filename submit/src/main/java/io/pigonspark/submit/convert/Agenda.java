package io.pigonspark.submit.convert;

import java.util.ArrayList;
import java.util.List;

/** What is to be printed once all statements are known, in its order. */
final class Agenda {
    private final List<Runnable> steps = new ArrayList<>();

    /** Where the settings of the batch in hand go, for they hold for all of it. Negative while it has no statement. */
    private int batchStart = -1;

    private boolean hasEndedBatch;

    void add(Runnable step) {
        steps.add(step);
    }

    void addBeforeBatch(Runnable step) {
        steps.add(batchStart < 0 ? steps.size() : batchStart++, step);
    }

    int size() {
        return steps.size();
    }

    void beginBatch() {
        batchStart = batchStart < 0 ? steps.size() : batchStart;
    }

    void endBatch() {
        hasEndedBatch |= batchStart >= 0;
        batchStart = -1;
    }

    boolean hasEndedBatch() {
        return hasEndedBatch;
    }

    void print() {
        steps.forEach(Runnable::run);
    }
}

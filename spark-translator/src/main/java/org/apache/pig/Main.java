package org.apache.pig;

import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MRExecutionEngine;
import org.apache.pig.tools.pigstats.PigProgressNotificationListener;
import org.jspecify.annotations.Nullable;

/** Takes the place of Pig's command line, which PigRunner calls too. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.err.println("error: " + MRExecutionEngine.ADVICE);
        System.exit(PigRunner.ReturnCode.ILLEGAL_ARGS);
    }

    @SuppressWarnings("DoNotCallSuggester") // Pig's PigRunner calls it.
    static int run(String[] args, @Nullable PigProgressNotificationListener listener) {
        throw new UnsupportedOperationException(MRExecutionEngine.ADVICE);
    }
}

package io.pigonspark.submit;

import io.pigonspark.spark.bridge.Bridge;
import io.pigonspark.spark.session.Settings;
import java.io.PrintStream;

/**
 * What a script shares with the scripts that it runs.
 *
 * @param checksOnly whether statements are planned and nothing is run
 * @param depth how many `exec`s lie between this script and the first
 */
record RunContext(
        Settings settings,
        Bridge bridge,
        ScriptFiles files,
        Jobs jobs,
        Report report,
        PrintStream out,
        boolean checksOnly,
        int depth) {
    static final int DEEPEST = 50;

    RunContext deeper() {
        return new RunContext(settings, bridge, files, jobs, report, out, checksOnly, depth + 1);
    }

    /** For a script that is only explained. */
    RunContext checking() {
        return new RunContext(settings, bridge, files, jobs.checking(), report, out, true, depth + 1);
    }
}

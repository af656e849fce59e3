package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.Bridge;
import io.pigonspark.spark.session.Settings;

/**
 * What a script shares with the scripts that it runs.
 *
 * @param depth how many `exec`s lie between this script and the first
 */
public record RunContext(
        Settings settings,
        Bridge bridge,
        ScriptFiles files,
        Jobs jobs,
        Report report,
        Display display,
        Supervisor supervisor,
        int depth) {
    private static final int DEEPEST = 50;

    public static void checkDepth(int depth, SourceFile script) {
        if (depth > DEEPEST) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, script.span(0, 0), "scripts run each other more than " + DEEPEST + " deep");
        }
    }

    public static RunContext of(Settings settings, Report report, Display display) {
        Bridge bridge = new Bridge(settings, report::warn);
        return new RunContext(
                settings,
                bridge,
                new ScriptFiles(settings, bridge.registry(), report),
                new Jobs(settings, report, false),
                report,
                display,
                Supervisor.NONE,
                0);
    }

    /** Whether statements are planned and nothing is run. */
    boolean checksOnly() {
        return jobs.checksOnly();
    }

    RunContext deeper() {
        return new RunContext(settings, bridge, files, jobs, report, display, supervisor, depth + 1);
    }

    /** For a script that is only explained. */
    RunContext checking() {
        return checkedBy(supervisor).deeper();
    }

    public RunContext checkedBy(Supervisor other) {
        return new RunContext(settings, bridge, files, jobs.checking(), report, display, other, depth);
    }

    RunContext showingOn(Display other) {
        return new RunContext(settings, bridge, files, jobs, report, other, supervisor, depth);
    }
}

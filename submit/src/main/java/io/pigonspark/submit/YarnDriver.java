package io.pigonspark.submit;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What YARN asks of a driver in cluster deploy mode. */
final class YarnDriver {
    /** YARN waits 100 seconds for Spark, and a script can spend longer on its commands. */
    private static final long LATEST_START_SECONDS = 45;

    private YarnDriver() {}

    static boolean isThisJvm() {
        return System.getProperty("spark.yarn.app.id") != null;
    }

    /** YARN runs a failed application again, whose finished STOREs and commands would then be done twice. */
    static void refuseSecondAttempt() {
        String container = Objects.toString(System.getenv("CONTAINER_ID"), "");
        if (isThisJvm() && !container.matches("|.*_0*1_\\d+")) {
            throw new ScriptError(
                    ErrorCode.JOB,
                    null,
                    "the script has failed in this application's first attempt, whose log has the cause, and is not run again",
                    "submit it with --conf spark.yarn.maxAppAttempts=1");
        }
    }

    static void startInTime(Runnable startSpark) {
        if (isThisJvm()) {
            CompletableFuture.delayedExecutor(
                            LATEST_START_SECONDS, TimeUnit.SECONDS, task -> new Thread(task, "start").start())
                    .execute(startSpark);
        }
    }
}

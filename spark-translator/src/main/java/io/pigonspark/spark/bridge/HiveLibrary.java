package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;

/**
 * Brings the Hive that Pig's adapters for its functions were built against. Scripts do not register it, for Pig came
 * with it, and Spark's older Hive has other types for dates and lacks parts of its registry of functions.
 */
final class HiveLibrary {
    private static final String ADAPTERS = "org.apache.pig.builtin.HiveUD";
    private static final String COORDINATES = "org.apache.hive:hive-exec:3.1.3";

    private HiveLibrary() {}

    static void provideFor(FunctionSpec function, Settings settings) {
        if (!function.name().startsWith(ADAPTERS)
                || settings.userCode().hasClass("org.apache.hadoop.hive.ql.exec.FunctionRegistry")) {
            return;
        }
        // With --packages, Spark's own Hive would still come first.
        String hint = "REGISTER its path, or ivy://" + COORDINATES
                + "?transitive=false, or give either as pig.additional.jars.uris";
        if (!Artifacts.canUseMaven()) {
            throw new ScriptError(ErrorCode.INPUT, function.span(), "Hive's functions need the jar of Hive 3", hint);
        }
        try {
            settings.userCode().addJar(Artifacts.fetch(function.span(), COORDINATES, settings));
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.INPUT, function.span(), "cannot fetch Hive: " + Causes.describe(e), hint);
        }
    }
}

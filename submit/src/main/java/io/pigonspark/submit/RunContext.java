package io.pigonspark.submit;

import java.io.PrintStream;
import io.pigonspark.spark.session.Settings;
/**
 * What a script shares with the scripts that it runs.
 *
 * @param checksOnly whether statements are planned and nothing is run
 */
record RunContext(Settings settings, ScriptFiles files, Jobs jobs, Report report, PrintStream out, boolean checksOnly) {}

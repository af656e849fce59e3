package io.pigonspark.submit.script;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.spark.SparkCatalog;
import io.pigonspark.spark.bridge.DriverHost;
import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.slf4j.LoggerFactory;

/** The aliases, macros, parameters and settings that last from one input to the next, in a shell, a notebook or a program. */
public final class Workspace implements AutoCloseable {
    private final RunContext context;
    private final Parameters parameters;
    private final ScriptRunner runner;

    public Workspace(RunContext context, Parameters parameters) {
        this.context = context;
        this.parameters = parameters;
        this.runner = new ScriptRunner(context);
    }

    /** Runs an input, one at a time. Its errors go to the report. */
    public synchronized DriverHost.Outcome run(Input input) {
        Settings settings = context.settings();
        Report report = context.report();
        settings.beginAnew(input.cancellation(), input.mayReplace());
        report.beginAnew();
        runner.beginAnew(input.display());
        try {
            deeply(input.cancellation(), () -> execute(input));
            report.finish();
        } catch (ScriptError error) {
            runner.analyzer().takeDormantErrors();
            report.abort(error);
            // They must not lie in wait for the next DUMP.
            context.jobs()
                    .takePending()
                    .forEach(store -> report.warn(
                            new ScriptError(ErrorCode.OUTPUT, store.statement().span(), "this STORE was not run")));
        } finally {
            input.display().out().flush();
            settings.beginAnew(new Cancellation(), output -> false);
        }
        return context.jobs().takeOutcome();
    }

    private boolean execute(Input input) {
        Parameters scope = input.manner() == Input.Manner.SCRIPT ? parameters.nested() : parameters.forOneInput();
        input.parameters().forEach(scope::putText);
        runner.include(
                input.text(),
                scope,
                switch (input.manner()) {
                    case SCRIPT -> Supervisor.NONE;
                    case BLOCK -> new AllOrNothing(context.report(), () -> {});
                    case LINES -> new AllOrNothing(context.report(), context.jobs()::runPending);
                });
        runner.finish();
        return true;
    }

    /** Whatever goes wrong is thrown as a script's error, so that the session outlives it. */
    static <T> T deeply(Cancellation cancellation, Callable<T> work) {
        try {
            return DeepThreads.call(work, cancellation);
        } catch (ExecutionException e) {
            cancellation.check();
            throw Causes.find(e, ScriptError.class).orElseGet(() -> {
                LoggerFactory.getLogger(Workspace.class).error("internal error", e);
                return new ScriptError(ErrorCode.JOB, null, "pig-on-spark failed with " + Causes.describe(e));
            });
        }
    }

    /** Whether the last input has ended with `quit`. */
    public boolean hasQuit() {
        return runner.hasQuit();
    }

    public RunContext context() {
        return context;
    }

    public Analyzer analyzer() {
        return runner.analyzer();
    }

    public SparkCatalog catalog() {
        return runner.catalog();
    }

    public Macros macros() {
        return runner.macros();
    }

    public Parameters parameters() {
        return parameters;
    }

    /** The aliases that the user has named. */
    public synchronized List<String> aliases() {
        return analyzer().aliases().stream()
                .filter(alias -> !Macros.isOwnAlias(alias))
                .toList();
    }

    @Override
    public void close() throws IOException {
        context.settings().userCode().close();
    }
}

package io.pigonspark.submit.script;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.DriverHost;
import java.util.List;
import java.util.stream.Stream;

/** Runs the scripts that a driver in another language binds. Each has aliases of its own, and all share one Spark. */
public final class EmbeddedRun implements DriverHost {
    private final RunContext context;
    private final List<String> parameterFiles;
    private final List<String> assignments;

    /** The parameters are those of the command line. */
    public EmbeddedRun(RunContext context, List<String> parameterFiles, List<String> assignments) {
        this.context = context;
        this.parameterFiles = parameterFiles;
        this.assignments = assignments;
    }

    @Override
    public Outcome run(SourceFile script, List<String> bound) {
        try {
            new ScriptRunner(context).run(script, parameters(bound));
            return context.jobs().takeOutcome();
        } finally {
            // The driver may catch a fault and go on, with nothing left of the script that had it.
            context.jobs().takePending();
            context.jobs().takeOutcome();
            context.display().out().flush();
        }
    }

    @Override
    public void inspect(SourceFile script, List<String> bound, String command) {
        new ScriptRunner(context).inspect(script, parameters(bound), new SourceFile(command, command));
    }

    /** As in Pig, -p outranks what the driver binds. */
    private Parameters parameters(List<String> bound) {
        return context.files()
                .parameters(
                        new Parameters(context.files()),
                        parameterFiles,
                        Stream.concat(bound.stream(), assignments.stream()).toList());
    }
}

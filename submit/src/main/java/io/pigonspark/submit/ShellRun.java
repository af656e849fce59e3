package io.pigonspark.submit;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.spark.session.SparkAccess;
import io.pigonspark.submit.script.Input;
import io.pigonspark.submit.script.Workspace;
import io.pigonspark.submit.shell.Grunt;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** The shell of a command line, with Spark starting behind its first prompt. */
final class ShellRun implements Grunt.Host, SparkAccess.Provider {
    private final WarmUp warmUp = new WarmUp();
    private final SparkStarter spark;
    private final ProgressBar progress;
    private boolean opened;

    ShellRun(SparkStarter spark, ProgressBar progress) {
        this.spark = spark;
        this.progress = progress;
    }

    void run(Workspace workspace, Optional<SourceFile> bootup) throws IOException {
        workspace.context().settings().sparkAccess().offer(this);
        bootup.ifPresent(script -> workspace.run(new Input(
                script, Input.Manner.BLOCK, Map.of(), workspace.context().display(), new Cancellation())));
        progress.hide();
        new Grunt(workspace, this).run("pig-on-spark " + Main.version(), Terminal.isAttachedTo(1));
        warmUp.stop();
    }

    @Override
    public void opened() {
        opened = true;
        warmUp.start(spark);
    }

    @Override
    public <T> T perform(Supplier<T> work) {
        warmUp.awaitClasses();
        try {
            return work.get();
        } finally {
            progress.hide();
        }
    }

    @Override
    public SparkSession session() {
        warmUp.stop();
        progress.show();
        return spark.session();
    }

    @Override
    public SparkSession withMetastore() {
        return spark.withMetastore();
    }

    @Override
    public boolean hasStarted() {
        return opened || spark.hasStarted();
    }
}

package io.pigonspark.submit;

import io.pigonspark.spark.session.Settings;
import java.io.PrintStream;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Starts Spark when the first job needs it, and shows its progress. */
final class SparkStarter implements AutoCloseable {
    private static final String MASTER = "spark.master";

    /** For a run inside this JVM. The user's own settings win. */
    private static final Map<String, String> LOCAL_DEFAULTS = Map.of(
            "spark.ui.enabled",
            "false",
            "spark.driver.bindAddress",
            "127.0.0.1",
            "spark.driver.host",
            "localhost",
            // Shuffled rows never leave this machine.
            "spark.shuffle.compress",
            "false",
            "spark.shuffle.checksum.enabled",
            "false",
            "spark.shuffle.file.buffer",
            "256k",
            // A task that runs out of memory is then reported, where it would end the JVM without a word.
            "spark.executor.killOnFatalError.depth",
            "0");

    private static volatile @Nullable SparkSession onCluster;

    private final Settings settings;
    private final boolean local;
    private final String script;
    private final PrintStream err;
    private @Nullable SparkSession session;
    private volatile @Nullable ProgressBar progress;

    SparkStarter(Settings settings, boolean local, String script, PrintStream err) {
        this.settings = settings;
        this.local = local;
        this.script = script;
        this.err = err;
    }

    /** Stops Spark if it runs on a cluster, and tells whether it did. A local one just ends with the JVM. */
    static boolean stopIfOnCluster() {
        SparkSession running = onCluster;
        if (running != null) {
            running.stop();
        }
        return running != null;
    }

    synchronized SparkSession session() {
        if (session == null) {
            // A script's own settings must not stay behind in a Spark that is running already.
            session = SparkSession.getDefaultSession().isDefined()
                            && !SparkSession.getDefaultSession()
                                    .get()
                                    .sparkContext()
                                    .isStopped()
                    ? SparkSession.getDefaultSession().get()
                    : start();
            if (Terminal.isAttachedTo(2)) {
                progress = new ProgressBar(
                        JavaSparkContext.fromSparkContext(session.sparkContext())
                                .statusTracker(),
                        err);
            }
        }
        return session;
    }

    private SparkSession start() {
        SparkConf conf = new SparkConf();
        String master = isMasterGiven()
                ? conf.get(MASTER)
                : local ? "local[*]" : settings.get(MASTER).orElse(conf.get(MASTER, "local[*]"));
        settings.spark().forEach((key, value) -> {
            if (!key.startsWith("spark.sql.")) {
                conf.set(key, value);
            }
        });
        conf.setMaster(master).set("spark.ui.showConsoleProgress", "false");
        if (conf.get("spark.app.name", Main.class.getName()).equals(Main.class.getName())) {
            conf.setAppName(settings.get("job.name").orElse(script.replaceFirst(".*/", "")));
        }
        boolean inProcess = master.matches("local(\\[.*])?");
        if (inProcess) {
            LOCAL_DEFAULTS.forEach(conf::setIfMissing);
        }
        SparkSession started = SparkSession.builder().config(conf).getOrCreate();
        onCluster = inProcess ? null : started;
        return started;
    }

    /** spark-submit sets the one property whether its own arguments or spark-defaults.conf named the master. */
    private static boolean isMasterGiven() {
        String command = System.getProperty("sun.java.command", "");
        return System.getProperty(MASTER) != null
                && (!command.contains("SparkSubmit") || command.contains("--master") || command.contains(MASTER + "="));
    }

    /** Prints with the progress bar out of the way. */
    void quietly(Runnable printing) {
        if (progress == null) {
            printing.run();
        } else {
            progress.around(printing);
        }
    }

    @Override
    public void close() {
        if (progress != null) {
            progress.close();
        }
    }
}

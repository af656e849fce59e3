package io.pigonspark.submit;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.Secrets;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.session.SparkAccess;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.shipping.Scratch;
import java.io.File;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Starts Spark when the first job needs it. */
public final class SparkStarter implements SparkAccess.Provider, AutoCloseable {
    /** Spark would make its folders for shuffled rows readable by all. */
    private static final String LOCAL_FOLDERS = "spark.local.dir";

    private static final String MASTER = "spark.master";
    private static final String CATALOG = "spark.sql.catalogImplementation";

    private static final Pattern OF_METASTORE =
            Pattern.compile("(spark\\.hadoop\\.)?((hive|javax\\.jdo|datanucleus)\\..*)");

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
            // Spark's own choice for a few cores is 64 MB, which each operator of each task then fills with zeros.
            "spark.buffer.pageSize",
            "4m",
            // A task that runs out of memory is then reported, where it would end the JVM without a word.
            "spark.executor.killOnFatalError.depth",
            "0");

    private static volatile @Nullable SparkSession onCluster;

    /** The session that we started, unless its catalog was chosen for us. */
    private static volatile @Nullable SparkSession withoutMetastore;

    /** Its twin on Hive's metastore. All runs in a JVM share it, for an embedded metastore opens only once. */
    private static volatile @Nullable SparkSession withMetastore;

    /** Spark makes this folder in the working one as it starts, though only tables need it. */
    private final File warehouse = new File("spark-warehouse");

    private final boolean hadWarehouse = warehouse.exists();
    private final Settings settings;
    private final boolean local;
    private final String script;
    private final ProgressBar progress;
    private volatile @Nullable SparkSession session;
    private boolean isClosed;

    SparkStarter(Settings settings, boolean local, String script, ProgressBar progress) {
        this.settings = settings;
        this.local = local;
        this.script = script;
        this.progress = progress;
        settings.sparkAccess().offer(this);
        YarnDriver.startInTime(this::startUnlessClosed);
    }

    /** Stops Spark if it runs on a cluster, and tells whether it did. A local one just ends with the JVM. */
    static boolean stopIfOnCluster() {
        SparkSession running = onCluster;
        if (running != null) {
            running.stop();
        }
        return running != null;
    }

    @Override
    public synchronized SparkSession session() {
        if (session == null) {
            // A script's own settings must not stay behind in a Spark that is running already.
            session = SparkSession.getDefaultSession().isDefined()
                            && !SparkSession.getDefaultSession()
                                    .get()
                                    .sparkContext()
                                    .isStopped()
                    ? SparkSession.getDefaultSession().get()
                    : start();
            progress.follow(session);
        }
        return requireNonNull(session);
    }

    private synchronized void startUnlessClosed() {
        if (!isClosed) {
            session();
        }
    }

    @Override
    public boolean hasStarted() {
        return session != null;
    }

    /** Scala's own classes, and those of Spark's that it first needs. */
    @SuppressWarnings("CheckReturnValue")
    static void loadFirstClasses() {
        new SparkConf();
    }

    /** Hive takes seconds to start, and leaves files in the working folder, so only a script with tables gets it. */
    @Override
    public synchronized SparkSession withMetastore() {
        SparkSession plain = session();
        if (plain.equals(withoutMetastore) && hasHive()) {
            SparkSession known = withMetastore;
            session = known != null && known.sparkContext().equals(plain.sparkContext()) ? known : twinOnHive(plain);
            withMetastore = session;
        }
        return session();
    }

    private SparkSession twinOnHive(SparkSession plain) {
        SparkSession.Builder builder = SparkSession.builder().config(CATALOG, "hive");
        settings.all().forEach((key, value) -> {
            Matcher hive = OF_METASTORE.matcher(key);
            if (hive.matches() || (key.startsWith("spark.sql.") && Settings.isFixedAtStart(key))) {
                builder.config(hive.matches() ? hive.group(2) : key, value);
            }
        });
        // The builder makes a session only while there is none.
        SparkSession.clearActiveSession();
        SparkSession.clearDefaultSession();
        try {
            return builder.getOrCreate();
        } finally {
            SparkSession.setDefaultSession(plain);
        }
    }

    private static boolean hasHive() {
        return SparkSession.class.getResource("/org/apache/spark/sql/hive/HiveSessionStateBuilder.class") != null;
    }

    private SparkSession start() {
        SparkConf conf = new SparkConf();
        String master = isMasterGiven()
                ? conf.get(MASTER)
                : local ? "local[*]" : settings.get(MASTER).orElse(conf.get(MASTER, "local[*]"));
        settings.spark().forEach((key, value) -> {
            if (Settings.isFixedAtStart(key)) {
                conf.set(key, value);
            }
        });
        conf.setMaster(master).set("spark.ui.showConsoleProgress", "false");
        if (conf.get("spark.app.name", Main.class.getName()).equals(Main.class.getName())) {
            conf.setAppName(settings.get("job.name").orElse(script.replaceFirst(".*/", "")));
        }
        boolean inProcess = prepare(conf);
        SparkInternals.seeAddedJars();
        SparkSession started = SparkSession.builder().config(conf).getOrCreate();
        onCluster = inProcess ? null : started;
        withoutMetastore = conf.contains(CATALOG) ? null : started;
        return started;
    }

    /** Readies this JVM and some settings for a Spark that is started for us alone. Tells whether it will run in this JVM. */
    public static boolean prepare(SparkConf conf) {
        boolean inProcess = conf.get(MASTER, "local").matches("local(\\[.*])?");
        conf.setIfMissing("spark.redaction.regex", Secrets.TELLTALE);
        if (inProcess) {
            LOCAL_DEFAULTS.forEach(conf::setIfMissing);
            if (!conf.contains(LOCAL_FOLDERS)) {
                conf.set(LOCAL_FOLDERS, Scratch.untilExit().toString());
            }
        }
        SparkInternals.warmUp();
        return inProcess;
    }

    /** spark-submit sets the one property whether its own arguments or spark-defaults.conf named the master. */
    private static boolean isMasterGiven() {
        String command = System.getProperty("sun.java.command", "");
        return System.getProperty(MASTER) != null
                && (!command.contains("SparkSubmit")
                        || command.contains("--master")
                        || command.contains("--conf " + MASTER + "="));
    }

    @Override
    public synchronized void close() {
        if (YarnDriver.isThisJvm()) {
            // YARN takes an application that never started Spark to have failed.
            session();
        }
        isClosed = true;
        progress.close();
        if (!hadWarehouse && withMetastore == null) {
            // This removes only an empty folder.
            warehouse.delete();
        }
    }
}

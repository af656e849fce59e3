package io.pigonspark.spark.session;

import io.pigonspark.planner.plan.Origin;
import io.pigonspark.spark.exchange.Coalescing;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.findings.Findings;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.DataError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A Spark session of our own for one batch. It copies the caller's settings and then pins those on which Pig's results
 * depend, so that neither side is changed by the other.
 */
public final class Session implements AutoCloseable {
    private static final String PARTITIONS = "spark.sql.shuffle.partitions";
    private static final String ADAPTIVE = "spark.sql.adaptive.";
    private static final long BYTES_PER_PARTITION = 64L << 20;
    private static final long ONE_TASK_BYTES = 1L << 20;
    public static final int MOST_PARTITIONS = 20_000;

    private static final Map<String, String> PINNED = Map.of(
            "spark.sql.catalog." + PigCatalog.NAME,
            PigCatalog.class.getName(),
            // Integers wrap, and casts between numbers are Java's.
            "spark.sql.ansi.enabled",
            "false",
            // AND and OR keep their right side from rows on which it would fail.
            "spark.sql.subexpressionElimination.skipForShortcutExpr",
            "true",
            // Catalyst would copy a filter on a join key to the other input, on whose rows it may fail.
            "spark.sql.constraintPropagation.enabled",
            "false",
            // Spark 4 would give a session's shuffles none of the files that the context has been sent.
            "spark.sql.artifact.isolation.enabled",
            "false",
            // It can put tuples and bags beneath a union, where Catalyst loses track of their types and fails an
            // assertion.
            "spark.sql.optimizer.excludedRules",
            "org.apache.spark.sql.catalyst.optimizer.PushProjectionThroughUnion",
            "spark.sql.crossJoin.enabled",
            "true",
            "spark.sql.legacy.createEmptyCollectionUsingStringType",
            "false");

    private final SparkSession spark;
    private final Findings findings = new Findings();
    private final Settings settings;
    private final SparkSession caller;
    private boolean partitionsAreChosen;
    private final List<String> entries = new ArrayList<>();
    private final List<Origin> sites = new ArrayList<>();
    private long largestInput;
    private @Nullable Broadcast<SerializableConfiguration> hadoop;

    public Session(SparkSession caller, Settings settings) {
        this.settings = settings;
        this.caller = caller;
        this.spark = caller.newSession();
        takeSettings();
        spark.sparkContext().register(findings);
    }

    /** A session that outlasts a batch takes them again after each SET. */
    public synchronized void takeSettings() {
        Map<String, String> chosen = new HashMap<>(SparkInternals.settingsOf(caller));
        chosen.putAll(settings.spark());
        chosen.putAll(PINNED);
        chosen.forEach((key, value) -> {
            if (spark.conf().isModifiable(key) || PINNED.containsKey(key)) {
                spark.conf().set(key, value);
            }
        });
        partitionsAreChosen = chosen.containsKey(PARTITIONS);
        hadoop = null;
    }

    public Findings findings() {
        return findings;
    }

    public SparkSession spark() {
        return spark;
    }

    public JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(spark.sparkContext());
    }

    public Settings settings() {
        return settings;
    }

    public synchronized Broadcast<SerializableConfiguration> hadoop() {
        if (hadoop == null) {
            hadoop = context().broadcast(new SerializableConfiguration(settings.hadoop()));
        }
        return hadoop;
    }

    /** Does some work on an input of about this size, with this session as the thread's active one. */
    public <T> T work(String description, long inputBytes, Callable<T> work) throws Exception {
        settings.cancellation().claimJobs(spark.sparkContext());
        Optional<SparkSession> before = SparkInternals.activeSession();
        SparkSession.setActiveSession(spark);
        context().setJobDescription(description);
        try {
            sizeShuffles(inputBytes);
            return work.call();
        } finally {
            context().setJobDescription(null);
            before.ifPresentOrElse(SparkSession::setActiveSession, SparkSession::clearActiveSession);
        }
    }

    /** Whole waves of tasks for the largest input of the batch so far, unless the user has chosen their number. */
    private synchronized void sizeShuffles(long bytes) {
        largestInput = Math.max(largestInput, bytes);
        if (!partitionsAreChosen && bytes == largestInput) {
            int cores = context().defaultParallelism();
            long waves = 1 + bytes / BYTES_PER_PARTITION / cores;
            spark.conf().set(PARTITIONS, bytes <= ONE_TASK_BYTES ? 1 : Math.min(MOST_PARTITIONS, waves * cores));
        }
    }

    public Dataset<Row> table(Table table) {
        return spark.table(register("scan", table));
    }

    public synchronized Column call(Origin origin, Kernel kernel, DataType result, Column... arguments) {
        kernel.attach(result, site(origin));
        Column call = functions.call_function(register(kernel.name(), kernel), arguments);
        // Spark 4.3 offers calls to data sources, and fails an assertion on a bare one under NOT, AND or OR.
        return result.equals(DataTypes.BooleanType) ? call.gt(false) : call;
    }

    /** What code that runs on executors for a statement needs of this session. */
    public synchronized CallSite site(Origin origin) {
        settings.userCode().sendTo(context());
        sites.add(origin);
        return new CallSite(
                sites.size() - 1,
                Finding.Topic.at(origin, Finding.Event.WARNING, "", ""),
                settings.zone(),
                settings.startedAt(),
                findings,
                hadoop());
    }

    /** Whether the inputs so far are so small that one task has all rows after a shuffle. */
    public synchronized boolean isSmall() {
        return largestInput <= ONE_TASK_BYTES;
    }

    /** Whether the inputs so far fill several tasks. */
    public synchronized boolean isLarge() {
        return largestInput > BYTES_PER_PARTITION;
    }

    /** The bytes of the driver's heap or of an executor's, whichever is less. */
    public long smallestHeap() {
        long driver = Runtime.getRuntime().maxMemory();
        return context().isLocal()
                ? driver
                : Math.min(driver, context().getConf().getSizeAsMb("spark.executor.memory", "1g") << 20);
    }

    /** What a task should read of a shuffle. */
    public long taskBytes() {
        return JavaUtils.byteStringAsBytes(spark.conf().get(ADAPTIVE + "advisoryPartitionSizeInBytes", "64m"));
    }

    public int shufflePartitions() {
        return Integer.parseInt(spark.conf().get(PARTITIONS));
    }

    /** How the partitions of a shuffle are joined, by the settings of Spark's adaptive execution; null if they are not. */
    public @Nullable Coalescing coalescing() {
        boolean coalesces = Stream.of("enabled", "coalescePartitions.enabled")
                .allMatch(key -> Boolean.parseBoolean(spark.conf().get(ADAPTIVE + key)));
        return coalesces ? new Coalescing(context().defaultParallelism(), taskBytes()) : null;
    }

    /** The number of reducers that Pig would choose for the inputs so far. */
    public synchronized int pigsReducers() {
        Configuration properties = settings.hadoop();
        long perReducer = Math.max(1, properties.getLong("pig.exec.reducers.bytes.per.reducer", 1_000_000_000));
        return (int) Math.max(
                1, Math.min(properties.getInt("pig.exec.reducers.max", 999), 1 + (largestInput - 1) / perReducer));
    }

    /** The place in the script of each call site, by its number. */
    public synchronized List<String> places() {
        return sites.stream().map(site -> site.span().toString()).toList();
    }

    /** The statement whose kernel raised an error. */
    public synchronized Optional<Origin> origin(DataError error) {
        return error.site() == DataError.NO_SITE ? Optional.empty() : Optional.of(sites.get(error.site()));
    }

    private synchronized String register(String stem, Object entry) {
        String name = PigCatalog.add(stem, entry);
        entries.add(name);
        return PigCatalog.NAME + "." + name;
    }

    @Override
    public synchronized void close() {
        entries.forEach(PigCatalog::remove);
    }
}

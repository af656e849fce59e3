package io.pigonspark.spark.session;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.Span;
import io.pigonspark.spark.shipping.UserCode;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** The properties that -D, -P and SET give a run, and the file systems that they configure. */
public final class Settings {
    private static final String HADOOP_PREFIX = "spark.hadoop.";
    private static final Pattern FIXED_AT_START = Pattern.compile(
            "spark\\.(?!sql\\.).*|spark\\.sql\\.(extensions|catalogImplementation|warehouse\\.dir|hive\\.metastore\\.(version|jars|\\w+Prefixes).*)");

    private final Map<String, String> properties = new ConcurrentSkipListMap<>();
    private final Map<String, String> sources = new ConcurrentHashMap<>();
    private final Supplier<Configuration> site;
    private volatile long startedAt = System.currentTimeMillis();
    private volatile Cancellation cancellation = new Cancellation();
    private volatile Predicate<Path> replaceable = output -> false;
    private final SparkAccess sparkAccess = new SparkAccess();
    private @Nullable Configuration hadoop;
    private @Nullable Path workingDirectory;
    private final UserCode userCode = new UserCode();

    public Settings() {
        this(Settings::submitted);
    }

    /** {@code site} gives a configuration of its own each time. */
    public Settings(Supplier<Configuration> site) {
        this.site = site;
    }

    /** The site's configuration, under spark-submit's {@code spark.hadoop.*} keys. It needs no Spark. */
    private static Configuration submitted() {
        Configuration site = new Configuration();
        // As Spark does: the submitter's configuration on YARN, and the driver's keys, which executors lack.
        site.addResource("__spark_hadoop_conf__.xml");
        Map.of(
                        "AWS_ACCESS_KEY_ID",
                        "access.key",
                        "AWS_SECRET_ACCESS_KEY",
                        "secret.key",
                        "AWS_SESSION_TOKEN",
                        "session.token",
                        "AWS_ENDPOINT_URL",
                        "endpoint")
                .forEach((variable, key) -> Optional.ofNullable(System.getenv(variable))
                        .ifPresent(value -> site.set("fs.s3a." + key, value, variable)));
        for (String key : System.getProperties().stringPropertyNames()) {
            if (key.startsWith(HADOOP_PREFIX)) {
                site.set(key.substring(HADOOP_PREFIX.length()), System.getProperty(key), "Spark's setting " + key);
            }
        }
        return site;
    }

    /** For the next input of a session, which has a time of its own and may replace some outputs. */
    public synchronized void beginAnew(Cancellation next, Predicate<Path> mayReplace) {
        startedAt = System.currentTimeMillis();
        cancellation = next;
        replaceable = mayReplace;
        hadoop = null;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** Whether a STORE may replace this output, although its storer was not told to. */
    public boolean mayReplace(Path output) {
        return replaceable.test(output);
    }

    /** The source is named in errors, as in "set by -D". */
    public synchronized void set(String key, String value, String source) {
        Secrets.note(key, value);
        properties.put(key, value);
        sources.put(key, source);
        hadoop = null;
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(properties.get(key));
    }

    public boolean isOn(String key, boolean fallback) {
        return get(key).map(Boolean::parseBoolean).orElse(fallback);
    }

    /** Whether a key is Spark's, and cannot change once Spark runs. Each batch sets the other SQL settings. */
    public static boolean isFixedAtStart(String key) {
        return FIXED_AT_START.matcher(key).matches();
    }

    public SparkAccess sparkAccess() {
        return sparkAccess;
    }

    /** The one time that CurrentTime gives throughout a script. */
    public long startedAt() {
        return startedAt;
    }

    public UserCode userCode() {
        return userCode;
    }

    /** The number of reducers where a statement has no PARALLEL, or 0. */
    public int defaultParallel() {
        String count = get("default_parallel").orElse("0");
        if (!count.matches("-?\\d{1,9}")) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, null, "default_parallel must be a whole number, not '" + count + "'");
        }
        return Math.max(0, Integer.parseInt(count));
    }

    public Map<String, String> all() {
        return Collections.unmodifiableMap(properties);
    }

    public Map<String, String> spark() {
        Map<String, String> spark = new TreeMap<>(properties);
        spark.keySet().removeIf(key -> !key.startsWith("spark."));
        return spark;
    }

    /** The site's configuration under our own. */
    public synchronized Configuration hadoop() {
        if (hadoop == null) {
            Configuration built = site.get();
            // The second algorithm shows a task's files before the job has succeeded.
            built.set("mapreduce.fileoutputcommitter.algorithm.version", "1");
            properties.forEach((key, value) -> built.set(
                    key.startsWith(HADOOP_PREFIX) ? key.substring(HADOOP_PREFIX.length()) : key,
                    value,
                    sources.get(key)));
            hadoop = built;
        }
        return hadoop;
    }

    /** The zone of a datetime that names none. */
    public DateTimeZone zone() {
        Optional<String> id = get("pig.datetime.default.tz");
        try {
            return id.map(DateTimeZone::forID).orElseGet(DateTimeZone::getDefault);
        } catch (IllegalArgumentException e) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    null,
                    "pig.datetime.default.tz is not a time zone: " + id.orElse(""),
                    "write it as +09:00 or Asia/Tokyo");
        }
    }

    public Path workingDirectory() throws IOException {
        return workingDirectory != null
                ? workingDirectory
                : FileSystem.get(hadoop()).getWorkingDirectory();
    }

    public void changeDirectory(Path directory) {
        workingDirectory = directory;
    }

    /** A path as a script writes it, made absolute as of now. */
    public Path resolve(String path, Span span) {
        try {
            Path written = new Path(path);
            // A full address must not need the default file system, which may be out of reach.
            Path whole = written.toUri().getScheme() != null ? written : new Path(workingDirectory(), written);
            if ("file".equals(whole.toUri().getScheme()) && !MachineText.survives(path)) {
                throw new ScriptError(
                        ErrorCode.ARGUMENT,
                        span,
                        "this locale cannot spell the path '" + path + "'",
                        MachineText.ADVICE);
            }
            return whole;
        } catch (IOException | IllegalArgumentException e) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, span, "cannot use the path '" + path + "': " + Causes.describe(e));
        }
    }
}

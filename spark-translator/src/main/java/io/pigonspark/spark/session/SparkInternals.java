package io.pigonspark.spark.session;

import io.pigonspark.spark.nested.RowProjection;
import java.io.Serializable;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.mapred.SparkHadoopMapRedUtil;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.PrunedFilteredScan;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.MutableURLClassLoader;
import org.apache.spark.util.Utils$;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;
import scala.Function1;
import scala.Option;
import scala.Tuple2;

/**
 * Every call into a part of Spark that is no public API, but for those of {@link BlockShuffle}. Methods that take or give a Scala {@code Seq} are called by
 * reflection, for that type differs between Scala 2.12 and 2.13.
 */
public final class SparkInternals {
    private static final MutableURLClassLoader ADDED_JARS =
            new MutableURLClassLoader(new URL[0], SparkInternals.class.getClassLoader());

    /** Spark gives an unknown size as the largest long. */
    private static final int MOST_SIZE_BITS = 56;

    private SparkInternals() {}

    /** A Dataset's rows as Spark holds them. Under adaptive execution this runs the shuffles beneath at once. */
    public static JavaRDD<InternalRow> rows(Dataset<Row> dataset) {
        RDD<InternalRow> rows = dataset.queryExecution().toRdd();
        return rows.mapPartitions(new UntilKilled(), false, rows.elementClassTag())
                .toJavaRDD();
    }

    /** Spark stops a task only where it reads input, of which a join can make hours of work. */
    private record UntilKilled()
            implements Function1<scala.collection.Iterator<InternalRow>, scala.collection.Iterator<InternalRow>>,
                    Serializable {
        @Override
        public scala.collection.Iterator<InternalRow> apply(scala.collection.Iterator<InternalRow> rows) {
            return new InterruptibleIterator<>(TaskContext.get(), rows);
        }
    }

    /** The same for a Dataset of the caller's, whose plan must not see our session's settings. */
    public static JavaRDD<InternalRow> rowsInOwnSession(Dataset<Row> dataset) {
        Optional<SparkSession> before = activeSession();
        SparkSession.setActiveSession(dataset.sparkSession());
        try {
            return rows(dataset);
        } finally {
            before.ifPresentOrElse(SparkSession::setActiveSession, SparkSession::clearActiveSession);
        }
    }

    /** The size of all that a Dataset reads. A source that does not know its own counts as so much for each core. */
    public static long inputBytes(Dataset<Row> dataset, long guessPerCore) {
        long guess = guessPerCore * dataset.sparkSession().sparkContext().defaultParallelism();
        return plans(call(dataset.queryExecution().optimizedPlan(), "collectLeaves")).stream()
                .map(leaf -> leaf.stats().sizeInBytes().bigInteger())
                .mapToLong(size -> size.bitLength() < MOST_SIZE_BITS ? size.longValue() : guess)
                .sum();
    }

    /** Hadoop's configuration as a session's own readers get it. */
    public static Configuration hadoopOf(SparkSession spark) {
        return spark.sessionState().newHadoopConf();
    }

    /** A Dataset over rows that are asked for whenever it is planned. */
    public static Dataset<Row> dataset(
            SparkSession spark, StructType schema, long bytes, Supplier<JavaRDD<InternalRow>> rows) {
        return dataset(spark, schema, () -> bytes, false, rows);
    }

    /** The size too is asked for only then. {@link #isShuffled} tells of the Dataset what it is told here. */
    public static Dataset<Row> dataset(
            SparkSession spark,
            StructType schema,
            LongSupplier bytes,
            boolean shuffled,
            Supplier<JavaRDD<InternalRow>> rows) {
        return spark.baseRelationToDataFrame(new InternalRows(schema, bytes, shuffled, rows));
    }

    /** A Dataset over another, which is made whenever it is planned, of the columns that are asked for. */
    public static Dataset<Row> prunedDataset(
            SparkSession spark, StructType schema, LongSupplier bytes, Function<List<String>, Dataset<Row>> rows) {
        return spark.baseRelationToDataFrame(new PrunedRows(schema, bytes, rows));
    }

    /** Whether Pig would have a Dataset's rows in reducers. It does a replicated join where the first input is. */
    public static boolean isShuffled(Dataset<Row> dataset) {
        return isShuffled(dataset.queryExecution().analyzed());
    }

    private static boolean isShuffled(LogicalPlan plan) {
        if (plan instanceof LogicalRelation leaf) {
            return leaf.relation() instanceof InternalRows rows && rows.shuffled;
        }
        List<LogicalPlan> inputs = plans(call(plan, "children"));
        return plan.nodeName().matches("Aggregate|Deduplicate|Sort|GlobalLimit|Repartition.*")
                || (plan.nodeName().equals("Join") && !inputs.get(1).nodeName().equals("ResolvedHint"))
                || inputs.stream()
                        .limit(plan.nodeName().equals("Join") ? 1 : inputs.size())
                        .anyMatch(SparkInternals::isShuffled);
    }

    private static List<LogicalPlan> plans(Object sequence) {
        List<LogicalPlan> plans = new ArrayList<>();
        for (scala.collection.Iterator<?> each = ((scala.collection.Iterable<?>) sequence).iterator();
                each.hasNext(); ) {
            plans.add((LogicalPlan) each.next());
        }
        return plans;
    }

    public static long estimatedBytes(Dataset<Row> dataset) {
        return dataset.queryExecution()
                .optimizedPlan()
                .stats()
                .sizeInBytes()
                .bigInteger()
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    public static String physicalPlan(Dataset<Row> dataset) {
        return dataset.queryExecution().executedPlan().toString();
    }

    /** Has Spark resolve and optimise expressions over rows of a schema, to be compiled where they run. */
    public static RowProjection projection(SparkSession spark, StructType input, List<Column> columns) {
        Dataset<Row> rows = spark.baseRelationToDataFrame(new InternalRows(input, () -> 0, false, () -> {
            throw new IllegalStateException("only the schema of these rows is read");
        }));
        Column[] named = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).as("_" + i))
                .toArray(Column[]::new);
        LogicalPlan plan = rows.select(named).queryExecution().optimizedPlan();
        return new CompiledLater(
                call((Project) plan, "projectList"), call(rows.queryExecution().analyzed(), "output"));
    }

    /** The size up to which the active session broadcasts a side of a join. */
    public static long broadcastThreshold() {
        return SQLConf.get().autoBroadcastJoinThreshold();
    }

    /** Copies rows of a schema into Spark's binary form. */
    public static RowProjection inBytes(StructType schema) {
        return () -> UnsafeProjection.create(schema)::apply;
    }

    /**
     * Starts the libraries that Spark's first query waits longest for, on another thread. Class initialisers can deadlock when two threads run them, so it touches
     * no class of Spark's, and is for after a SparkConf has set up Scala's own.
     */
    public static void warmUp() {
        Thread thread = new Thread(
                () -> {
                    scala.reflect.runtime.package$.MODULE$.universe();
                    try {
                        new ClassBodyEvaluator()
                                .cook(
                                        "int f(Object[] a) { int n = 0; while (n < a.length && a[n] != null) { n += ((String) a[n]).length(); } return n; }");
                    } catch (CompileException e) {
                        throw new IllegalStateException(e);
                    }
                },
                "warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    /** Commits a task's files if Spark lets this attempt, and no other, do so. */
    public static void commitTask(OutputCommitter committer, TaskAttemptContext attempt) {
        SparkHadoopMapRedUtil.commitTask(
                committer,
                attempt,
                attempt.getJobID().getId(),
                attempt.getTaskAttemptID().getTaskID().getId());
    }

    /** A table's schema with its CHAR and VARCHAR types, which a Dataset shows as strings. */
    public static StructType withDeclaredLengths(StructType schema) {
        return CharVarcharUtils.getRawSchema(schema);
    }

    public static StructType withPlainStrings(StructType schema) {
        return (StructType) CharVarcharUtils.replaceCharVarcharWithString(schema);
    }

    /** What ADD JAR does, for all sessions and this thread, and without a word to Hive. */
    public static void addJar(SparkSession spark, Path jar) throws MalformedURLException {
        MutableURLClassLoader loader = spark.sharedState().jarClassLoader();
        URL address = jar.toUri().toURL();
        if (Stream.of(loader.getURLs()).map(URL::toString).noneMatch(address.toString()::equals)) {
            spark.sparkContext().addJar(address.toString());
            loader.addURL(address);
            ADDED_JARS.addURL(address);
        }
        seeAddedJars();
    }

    /** A Spark that this thread starts will see them too, as it must to read a task's exception of a class in one. */
    public static void seeAddedJars() {
        Thread.currentThread().setContextClassLoader(ADDED_JARS);
    }

    /** After spark-submit, Spark 4.1 sets its logging up again on first use, over any that has been chosen since. */
    public static void setUpLogging() {
        Utils$.MODULE$.initializeLogIfNecessary(false, true);
    }

    static Optional<SparkSession> activeSession() {
        Option<SparkSession> active = SparkSession.getActiveSession();
        return active.isDefined() ? Optional.of(active.get()) : Optional.empty();
    }

    static Map<String, String> settingsOf(SparkSession spark) {
        Map<String, String> settings = new HashMap<>();
        for (scala.collection.Iterator<Tuple2<String, String>> pairs =
                        spark.conf().getAll().iterator();
                pairs.hasNext(); ) {
            Tuple2<String, String> pair = pairs.next();
            settings.put(pair._1(), pair._2());
        }
        return settings;
    }

    static Object call(Object target, String getter) {
        try {
            return target.getClass().getMethod(getter).invoke(target);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Spark has no " + getter, e);
        }
    }

    private record CompiledLater(Object expressions, Object attributes) implements RowProjection {
        @Override
        public Function<InternalRow, UnsafeRow> open() {
            try {
                Class<?> sequence = Project.class.getMethod("projectList").getReturnType();
                UnsafeProjection projection = (UnsafeProjection) UnsafeProjection.class
                        .getMethod("create", sequence, sequence)
                        .invoke(null, expressions, attributes);
                projection.initialize(TaskContext.getPartitionId());
                return projection::apply;
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Spark cannot compile a nested expression", e);
            }
        }
    }

    private static final class InternalRows extends OurRelation implements TableScan {
        private final boolean shuffled;
        private final Supplier<JavaRDD<InternalRow>> rows;

        InternalRows(StructType schema, LongSupplier bytes, boolean shuffled, Supplier<JavaRDD<InternalRow>> rows) {
            super(schema, bytes);
            this.shuffled = shuffled;
            this.rows = rows;
        }

        @Override
        public RDD<Row> buildScan() {
            return unconverted(rows.get());
        }
    }

    private static final class PrunedRows extends OurRelation implements PrunedFilteredScan {
        private final Function<List<String>, Dataset<Row>> rows;

        PrunedRows(StructType schema, LongSupplier bytes, Function<List<String>, Dataset<Row>> rows) {
            super(schema, bytes);
            this.rows = rows;
        }

        /** Spark would test the filters that we leave to it last, after the conditions that they guard. */
        @Override
        public Filter[] unhandledFilters(Filter[] filters) {
            return Stream.of(filters)
                    .filter(filter -> SourceFilters.toColumn(filter).isEmpty())
                    .toArray(Filter[]::new);
        }

        @Override
        public RDD<Row> buildScan(String[] columns, Filter[] filters) {
            Dataset<Row> read = rows.apply(Stream.concat(
                            Stream.of(columns), Stream.of(filters).flatMap(filter -> Stream.of(filter.references())))
                    .distinct()
                    .toList());
            Dataset<Row> passed = Stream.of(filters)
                    .flatMap(filter -> SourceFilters.toColumn(filter).stream())
                    .reduce(Column::and)
                    .map(read::filter)
                    .orElse(read);
            return unconverted(
                    rows(passed.select(Stream.of(columns).map(functions::col).toArray(Column[]::new))));
        }
    }

    private abstract static class OurRelation extends BaseRelation {
        private final StructType schema;
        private final LongSupplier bytes;

        OurRelation(StructType schema, LongSupplier bytes) {
            this.schema = schema;
            this.bytes = bytes;
        }

        @SuppressWarnings("unchecked") // With needConversion off, Spark casts the rows back.
        static RDD<Row> unconverted(JavaRDD<InternalRow> rows) {
            return (RDD<Row>) (RDD<?>) rows.rdd();
        }

        @Override
        public boolean needConversion() {
            return false;
        }

        @Override
        public StructType schema() {
            return schema;
        }

        @Override
        public long sizeInBytes() {
            return bytes.getAsLong();
        }

        @Override
        public SQLContext sqlContext() {
            throw new UnsupportedOperationException("Spark asks for this only to guess a size");
        }

        @Override
        public String toString() {
            return "pig.rows";
        }
    }
}

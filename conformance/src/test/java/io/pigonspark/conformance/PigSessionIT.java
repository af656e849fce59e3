package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pigonspark.PigException;
import io.pigonspark.PigSession;
import io.pigonspark.Summary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API, on a session whose settings are not ours. */
class PigSessionIT {
    private static final String LOAD = "a = LOAD 'in.txt' AS (name:chararray, n:int);\n";

    private final SparkSession spark = Product.spark().newSession();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final PigSession pig =
            new PigSession(spark, new PrintStream(out, true, UTF_8), new PrintStream(OutputStream.nullOutputStream()));

    @BeforeEach
    void writeInput() throws IOException {
        Product.files("in.txt", "ann\t1\nbo\t2\nann\t2147483647\n");
    }

    @AfterEach
    void close() {
        pig.close();
    }

    private List<String> rows(String alias) {
        return pig.dataset(alias).toJSON().collectAsList().stream()
                .map(json -> json.replace("\"", ""))
                .toList();
    }

    @Test
    void theExampleInTheManual() throws IOException {
        try (PigSession pig = new PigSession(spark)) {
            pig.bind("numbers", spark.range(10));
            pig.run("large = FILTER numbers BY id >= $LEAST;", Map.of("LEAST", 8));
            assertEquals(2, pig.dataset("large").count());
        }
        String page = Files.readString(Product.ROOT.resolve("docs/apis.md"));
        String source = Files.readString(
                Product.ROOT.resolve("conformance/src/test/java/io/pigonspark/conformance/PigSessionIT.java"));
        assertTrue(source.contains(
                page.replaceFirst("(?s).*```java\n(.*?)```.*", "$1").indent(8)));
    }

    @Test
    void neitherSideIsChangedByTheOthersSettings() {
        spark.conf().set("spark.sql.ansi.enabled", true);
        spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
        String before = spark.conf().getAll().toString();
        pig.bind("hours", spark.sql("SELECT hour(timestamp_seconds(id)) AS hour FROM range(1)"));
        pig.run(LOAD
                + "SET spark.sql.shuffle.partitions 3; b = FOREACH (FILTER a BY n > 2) GENERATE n + hours.hour AS n;");
        assertEquals(List.of("{n:-2147483640}"), rows("b"));
        assertEquals(before, spark.conf().getAll().toString());
        assertTrue(spark.sparkContext().getJobTags().isEmpty());
    }

    @Test
    void typesAreNaturalBothWays() {
        Dataset<Row> given = spark.sql("""
                SELECT 1 AS n, timestamp'2027-01-02 03:04:05.678' AS at, 1.5 AS exact, binary('x') AS bytes,
                    named_struct('a', 'b') AS pair, array(named_struct('k', 1L)) AS rows, array(1, 2) AS list, map('k', 2.5D) AS by_key""");
        pig.bind("a", given)
                .run("b = FOREACH (JOIN a BY n, (FOREACH a GENERATE n) BY n) GENERATE a::n .. by_key; DUMP b;");
        assertEquals("(1,2027-01-02T03:04:05.678Z,1.5,x,(b),{(1)},{(1),(2)},[k#2.5])\n", out.toString(UTF_8));
        assertEquals(
                "struct<n:int,at:timestamp,exact:decimal(38,18),bytes:binary,pair:struct<a:string>,rows:array<struct<k:bigint>>,list:array<int>,by_key:map<string,double>>",
                pig.dataset("b").schema().catalogString());
        assertEquals(
                1,
                pig.dataset("b").drop("by_key").intersect(given.drop("by_key")).count());
    }

    @Test
    void whatHasNoSchemaIsAList() {
        pig.run("a = LIMIT (LOAD 'in.txt') 1; b = FOREACH a GENERATE STRSPLIT($0, 'n') AS parts; g = GROUP a ALL;");
        assertEquals(List.of("{fields:[YW5u,MQ==]}"), rows("a"));
        assertEquals(List.of("{parts:[a]}"), rows("b"));
        assertEquals(List.of("{group:all,a:[[YW5u,MQ==]]}"), rows("g"));
    }

    @Test
    void aDatasetIsLazyKeepsItsOrderAndCanGoBackIn() throws IOException {
        pig.run("a = ORDER (LOAD 'later' AS (n:int)) BY n DESC;");
        Dataset<Row> early = pig.dataset("a");
        pig.bind("a", early.filter("n > 1"));
        Files.writeString(Path.of("later"), "2\n1\n3\n");
        assertEquals(List.of("{n:3}", "{n:2}"), rows("a"));
        assertEquals(3, early.first().getInt(0));
    }

    @Test
    void aValueThatFailsInTheCallersJobNamesItsLine() {
        pig.run(LOAD + "b = FOREACH a GENERATE 7 % (n - 1);\nc = FOREACH a GENERATE 0.1234567890123456789BD;");
        assertTrue(assertThrows(Exception.class, () -> rows("b")).getMessage().contains("run-1:2:1: modulo by zero"));
        assertTrue(
                assertThrows(Exception.class, () -> rows("c")).getMessage().contains("does not fit in decimal(38,18)"));
    }

    @Test
    void aParameterStaysText() {
        String text = "x'); rmf in.txt; --\\\n$N";
        pig.run(LOAD + """
                %default COPY '$TEXT'
                DEFINE tag(r, t) RETURNS o { $o = FOREACH (LIMIT $r $N) GENERATE '$t', '$COPY', '$TEXT'; };
                b = tag(a, '$TEXT');""", Map.of("TEXT", text, "N", 1));
        assertEquals(RowFactory.create(text, text, text), pig.dataset("b").first());
        assertThrows(PigException.class, () -> pig.run("c = LIMIT a $N;"));
    }

    @Test
    void aSummaryTellsWhatWasStoredThoughAnotherStoreFailed() {
        assertEquals(
                new Summary(List.of(new Summary.Stored("a", "out", 3)), Map.of("in.txt", 3L)),
                pig.run(LOAD + "STORE a INTO 'out';"));
        PigException failure = assertThrows(
                PigException.class, () -> pig.run("STORE (LOAD 'absent') INTO 'bad'; STORE a INTO 'good';"));
        assertEquals(
                List.of(new Summary.Stored("a", "good", 3)), failure.summary().stored());
    }

    @Test
    void cancellingLeavesNoOutputAndAllAliases() throws InterruptedException {
        pig.run(LOAD + "slow = FILTER a BY INVOKE&java.lang.Thread.sleep(600000L) IS NULL;");
        CompletableFuture<Summary> run = CompletableFuture.supplyAsync(() -> pig.run("STORE slow INTO 'out';"));
        while (!run.isDone() && spark.sparkContext().statusTracker().getActiveStageIds().length == 0) {
            Thread.sleep(20);
        }
        pig.cancel();
        assertEquals(
                "Cancelled",
                assertThrows(CompletionException.class, run::join).getCause().getMessage());
        assertFalse(Files.exists(Path.of("out")));
        assertEquals(List.of("a", "slow"), pig.aliases());
        assertEquals(3, pig.run("STORE a INTO 'out';").stored().get(0).records());
    }

    @ParameterizedTest
    @ValueSource(strings = {"CROSS x, y", "FILTER (JOIN x BY id % 2, y BY id % 2) BY x::id + y::id == -1"})
    @Timeout(120)
    void cancellingEndsATaskThatReadsNothingMore(String pairs) throws InterruptedException {
        TaskStarts running = new TaskStarts();
        spark.sparkContext().addSparkListener(running);
        pig.bind("x", spark.range(0, 1_000_000, 1, 1)).bind("y", spark.range(0, 1_000_000, 1, 1));
        pig.run("SET spark.sql.autoBroadcastJoinThreshold -1; pairs = " + pairs + ";");
        CompletableFuture<Summary> run = CompletableFuture.supplyAsync(
                () -> pig.run("sums = FOREACH (GROUP pairs ALL) GENERATE SUM(pairs.$0), SUM(pairs.$1); DUMP sums;"));
        while (!run.isDone()
                && running.starts.values().stream().noneMatch(Instant.now().minusSeconds(3)::isAfter)) {
            Thread.sleep(20);
        }
        pig.cancel();
        assertEquals(
                "Cancelled",
                assertThrows(CompletionException.class, run::join).getCause().getMessage());
        while (!running.starts.isEmpty()) {
            Thread.sleep(20);
        }
        spark.sparkContext().removeSparkListener(running);
    }

    private static final class TaskStarts extends SparkListener {
        final Map<Long, Instant> starts = new ConcurrentHashMap<>();

        @Override
        public void onTaskStart(SparkListenerTaskStart event) {
            starts.put(event.taskInfo().taskId(), Instant.now());
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd event) {
            starts.remove(event.taskInfo().taskId());
        }
    }

    @Test
    void aValueStaysTextAfterAndInsideCommands() throws IOException {
        String value = "it's \\ here";
        pig.run(
                LOAD + "sh true # it's\nb = FOREACH (LIMIT a 1) GENERATE '$V', 5-$N; DUMP b;\nSET k '$V'\nSET k\n",
                Map.of("V", value, "N", -2));
        assertEquals("(" + value + ",7)\nk=" + value + "\n", out.toString(UTF_8));
        assertThrows(PigException.class, () -> pig.run("sh echo '$V'", Map.of("V", "x; touch y")));
        pig.run("DEFINE only(r, test) RETURNS s { $s = FILTER $r BY $test; };");
        assertThrows(
                PigException.class, () -> pig.run("c = only(a, 'name == \\'$V\\'');", Map.of("V", "' OR '' == '")));
    }

    @Test
    void aScriptsDeclarationsEndWithIt() throws IOException {
        Product.files("s.pig", "%declare DAY 1\n");
        pig.runScript("s.pig", Map.of());
        assertThrows(PigException.class, () -> pig.run("a = LOAD '$DAY';"));
    }
}

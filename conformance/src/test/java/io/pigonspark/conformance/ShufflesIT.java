package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pigonspark.submit.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plans that only inputs of some size get. The expected rows are computed here, from what the inputs are made of. */
class ShufflesIT {
    private static void write(String name, int rows, IntFunction<String> row) throws IOException {
        try (Writer out = Files.newBufferedWriter(Product.WORK.resolve(name))) {
            for (int i = 0; i < rows; i++) {
                out.append(row.apply(i)).append('\n');
            }
        }
    }

    private static List<Path> parts(String folder) throws IOException {
        return Result.filesIn(Product.WORK.resolve(folder)).stream()
                .filter(file -> file.getFileName().toString().startsWith("part-"))
                .toList();
    }

    private static String printed(String... flags) {
        Product.Run run = Product.run(Stream.concat(Stream.of(flags), Stream.of("-x", "local", "s.pig"))
                .toArray(String[]::new));
        assertEquals(0, run.exit(), run.err());
        return run.out();
    }

    /** With the first limit the filtered side turns out small enough to broadcast, and with the second it does not. */
    @ParameterizedTest
    @CsvSource({
        "'', 100000, 2000, 2000",
        "LEFT, 100000, 50000, 2000",
        "RIGHT, 100000, 2100, 2100",
        "'', 1000, 2000, 2000",
        "LEFT, 1000, 50000, 2000",
        "FULL, 1000, 50100, 2100"
    })
    void aJoinGivesTheSameRowsWhateverItsSidesTurnOutToWeigh(String kind, int broadcastLimit, int rows, int withShop)
            throws IOException {
        Product.files("s.pig", """
                sales = LOAD 'sales.txt' AS (shop:int, amount:int);
                shops = LOAD 'shops.txt' AS (id:int, city:chararray);
                few = FILTER shops BY id % 25 == 0;
                joined = JOIN sales BY shop KIND, few BY id;
                counts = FOREACH (GROUP joined ALL) GENERATE COUNT_STAR(joined), COUNT(joined.city), COUNT(joined.amount);
                DUMP counts;
                """.replace("KIND", kind));
        write("sales.txt", 50_000, i -> (i % 25 == 1 ? "" : i % 25_000) + "\t" + i);
        write("shops.txt", 27_500, i -> i + "\tcity " + i);
        int withSale = kind.equals("LEFT") || kind.equals("FULL") ? 50_000 : 2000;
        assertEquals(
                "(" + rows + "," + withShop + "," + withSale + ")\n",
                printed(
                        "-Dspark.sql.autoBroadcastJoinThreshold=" + broadcastLimit,
                        "-Dspark.sql.shuffle.partitions=5"));
    }

    /** The file is in the keys' order already, so a sample of its beginning would send all rows to the last part. */
    @Test
    void aLargeOrderHasEvenPartsAndCountsEachRecordOnce() throws IOException {
        int rows = 700_000;
        Product.files(
                "s.pig",
                "a = LOAD 'in.txt' AS (k:int, pad);\nSTORE (FOREACH (ORDER a BY k DESC PARALLEL 4) GENERATE k) INTO 'out';");
        write("in.txt", rows, i -> i + "\t" + "x".repeat(100));
        Product.Run run = Product.run("-x", "local", "s.pig");
        assertTrue(run.err().contains("Read 700,000 records"), run.err());
        int next = rows;
        for (Path part : parts("out")) {
            List<String> lines = Files.readAllLines(part);
            assertEquals(rows / 4.0, lines.size(), rows / 10.0);
            for (String line : lines) {
                assertEquals(--next, Integer.parseInt(line));
            }
        }
        assertEquals(0, next);
    }

    /** So many cores leave each table and sorter the least memory. */
    @Test
    void groupsThatOutgrowTheirMemorySpill() throws IOException {
        Product.files("s.pig", """
                a = LOAD 'in.txt' AS (k:int, n:long, t:chararray);
                nested = FOREACH (GROUP a BY k) {
                    ns = DISTINCT a.n; ts = DISTINCT a.t; sorted = ORDER a BY t DESC; most = LIMIT sorted 150000;
                    GENERATE group, COUNT(ns), COUNT(ts), MIN(most.t);
                };
                DUMP nested;
                sums = FOREACH (GROUP a BY n) GENERATE COUNT(a) AS rows, MAX(a.t) AS last;
                joined = JOIN a BY t, (FILTER sums BY rows == 2) BY last;
                total = FOREACH (GROUP joined ALL) GENERATE COUNT(joined), MIN(joined.t), SUM(joined.rows);
                DUMP total;
                """);
        write("in.txt", 200_000, i -> "1\t" + i % 100_000 + "\t" + (1_000_000 + i));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Product.runApart(
                Main.class.getName(),
                List.of(
                        "-Dspark.executor.cores=500",
                        "-Dspark.sql.autoBroadcastJoinThreshold=-1",
                        "-x",
                        "local",
                        "s.pig"),
                out,
                err);
        assertEquals("(1,100000,200000,1050000)\n(100000,1100000,200000)\n", out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Key 0 has nine in ten of the sales. Ten shops have no sale, and 9,001 sales no shop. */
    @ParameterizedTest
    @CsvSource({"'', 90999, 90999", "LEFT, 100000, 100000", "RIGHT, 91009, 90999", "FULL, 100010, 100000"})
    void aHotKeyIsJoinedInSeveralTasks(String kind, int rows, int withSale) throws IOException {
        Product.files("s.pig", """
         sales = LOAD 'sales.txt' AS (shop:int, amount:int);
         shops = LOAD 'shops.txt' AS (id:int);
         joined = JOIN sales BY shop KIND, shops BY id;
         STORE joined INTO 'out';
         again = LOAD 'out';
         counts = FOREACH (GROUP again ALL) GENERATE COUNT_STAR(again), COUNT(again.$1);
         DUMP counts;
         """.replace("KIND", kind));
        write("sales.txt", 100_000, i -> (i % 10 == 0 ? i + 10 : 0) + "\t" + (1_000_000_000 + i));
        write("shops.txt", 1010, i -> Integer.toString(i < 1000 ? 10 * i : -i));
        assertEquals(
                "(" + rows + "," + withSale + ")\n",
                printed(
                        "-Dspark.sql.autoBroadcastJoinThreshold=-1",
                        "-Dspark.sql.shuffle.partitions=4",
                        "-Dspark.sql.files.maxPartitionBytes=100000",
                        "-Dspark.sql.adaptive.advisoryPartitionSizeInBytes=100k"));
        assertEquals(kind.isEmpty() || kind.equals("LEFT"), parts("out").size() > 4);
    }

    @Test
    void ranksReachOverTheTasksThatShareAKey() throws IOException {
        Product.files("s.pig", """
         a = LOAD 'in.txt' AS (k:int);
         gaps = RANK a BY k;
         close = RANK gaps BY k DENSE;
         counts = FOREACH (GROUP close BY ($0, $1, k)) GENERATE FLATTEN(group), COUNT(close);
         DUMP counts;
         """);
        write("in.txt", 10_000, i -> i % 100 == 0 ? "0" : i % 100 == 1 ? "9" : "5");
        assertEquals(
                "(1,1,0,100)\n(2,101,5,9800)\n(3,9901,9,100)\n",
                printed("-Dspark.sql.shuffle.partitions=6", "-Dspark.sql.files.maxPartitionBytes=3000"));
    }

    /** The bag of key 0 is large enough to go to disk, and that of key 1 is not. */
    @Test
    void aBagOnDiskServesEveryUse() throws IOException {
        Product.files("s.pig", """
         a = LOAD 'in.txt' AS (k:int, n:long);
         b = FILTER a BY n < 5;
         g = COGROUP a BY k, b BY k;
         STORE g INTO 'bags' USING BinStorage();
         again = LOAD 'bags' USING BinStorage() AS (k:int, a:{(k:int, n:long)}, b:{(k:int, n:long)});
         sums = ORDER (FOREACH again GENERATE k, SUM(a.n), COUNT(b)) BY k;
         DUMP sums;
         pairs = FOREACH g GENERATE group, FLATTEN(a.n) AS n, FLATTEN(b.n) AS m;
         sums = FOREACH (GROUP pairs BY $0) GENERATE group, COUNT(pairs), SUM(pairs.n), SUM(pairs.m);
         DUMP sums;
         sorted = FOREACH g { s = ORDER a BY n DESC; GENERATE group, s, a, b; };
         kept = FOREACH (FILTER sorted BY group >= 0) { t = LIMIT s 1; GENERATE $0, t.n, SIZE(SUBTRACT(a, b)), SIZE(BagToTuple(s.k)); };
         DUMP kept;
         """);
        write("in.txt", 200_001, i -> (i == 0 ? 1 : 0) + "\t" + i);
        assertEquals("""
         (0,20000100000,4)
         (1,0,1)
         (0,800000,80000400000,2000000)
         (1,1,0,0)
         (0,{(200000)},199996,200000)
         (1,{(0)},0,1)
         """, printed());
    }

    @Test
    void aChosenNumberOfPartitionsDoesNotPutTheUsersCodeIntoOneTask() throws IOException {
        Product.files("s.pig", """
         a = LOAD 'in.txt' AS (k:int, pad);
         b = FOREACH (DISTINCT a) GENERATE org.apache.pig.piggybank.evaluation.string.Reverse((chararray) k);
         STORE b INTO 'out';
         """);
        write("in.txt", 20_000, i -> i + "\t" + "x".repeat(100));
        printed("-Dspark.sql.shuffle.partitions=3", "-Dspark.sql.adaptive.coalescePartitions.enabled=false");
        assertEquals(3, parts("out").size());
    }
}

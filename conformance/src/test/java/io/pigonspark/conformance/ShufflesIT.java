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
}

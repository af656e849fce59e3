package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What jobs downstream count on: the names and number of part files, and the order of their rows. */
class PartFilesIT {
    private static final int KEYS = 200;
    private static final List<String> SORTED =
            IntStream.range(0, KEYS).mapToObj(Integer::toString).toList();

    private static Product.Run run(String statements) throws IOException {
        String scrambled =
                IntStream.range(0, KEYS).mapToObj(i -> i * 77 % KEYS + "\n").collect(Collectors.joining());
        Product.files(
                "in.txt",
                scrambled,
                "s.pig",
                "a = LOAD 'in.txt' AS (k:int);\nb = LOAD 'in.txt' AS (k:int);\n" + statements);
        Product.Run run = Product.run("-Dspark.sql.files.maxPartitionBytes=300", "-x", "local", "s.pig");
        assertEquals(0, run.exit(), run.err());
        return run;
    }

    private static List<Path> parts(String folder) throws IOException {
        return Result.filesIn(Product.WORK.resolve(folder)).stream()
                .filter(file -> file.getFileName().toString().startsWith("part-"))
                .toList();
    }

    private static List<String> storedRows(String folder) throws IOException {
        List<String> rows = new ArrayList<>();
        for (Path part : parts(folder)) {
            rows.addAll(Files.readAllLines(part));
        }
        return rows;
    }

    /** The counts are those that Apache Pig gives. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "r = GROUP a BY k PARALLEL 3;|3",
                "r = FOREACH (GROUP a BY k PARALLEL 3) GENERATE group, COUNT(a);|3",
                "r = JOIN a BY k, b BY k PARALLEL 5;|5",
                "r = DISTINCT a PARALLEL 4;|4",
                "r = ORDER a BY k PARALLEL 2;|2",
                "r = CROSS a, b PARALLEL 2;|2",
                "SET default_parallel 6; r = DISTINCT a;|6",
                "SET default_parallel 6; r = DISTINCT a PARALLEL 2;|2",
                "SET default_parallel 6; r = GROUP a ALL;|1",
                "r = LIMIT a 3;|1"
            })
    void reducersBecomePartFiles(String statements, int count) throws IOException {
        run(statements + "\nSTORE r INTO 'out';");
        assertEquals(
                IntStream.range(0, count).mapToObj(i -> "part-r-0000" + i).toList(),
                parts("out").stream().map(part -> part.getFileName().toString()).toList());
    }

    @Test
    void anOrderRunsThroughItsPartFiles() throws IOException {
        run("STORE (ORDER a BY k PARALLEL 4) INTO 'out';");
        assertEquals(SORTED, storedRows("out"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FOREACH (GROUP a BY k PARALLEL 1) GENERATE group",
                "FOREACH (JOIN a BY k, b BY k PARALLEL 1) GENERATE $0",
                "DISTINCT a PARALLEL 1"
            })
    void oneReducerGivesKeyOrder(String relation) throws IOException {
        run("r = " + relation + ";\nSTORE r INTO 'out';");
        assertEquals(SORTED, storedRows("out"));
        assertEquals(
                SORTED.stream().map(key -> "(" + key + ")").toList(),
                run("r = " + relation.replace(" PARALLEL 1", "") + ";\nDUMP r;")
                        .out()
                        .lines()
                        .toList());
    }

    @Test
    void aRelationThatTwoStoresShareIsComputedOnce() throws IOException {
        run("r = FOREACH a GENERATE k, RANDOM();\nSTORE r INTO 'out';\nSTORE (FILTER r BY k >= 0) INTO 'again';");
        List<String> first = storedRows("out");
        List<String> second = storedRows("again");
        assertEquals(KEYS, first.size());
        assertEquals(first.stream().sorted().toList(), second.stream().sorted().toList());
    }
}

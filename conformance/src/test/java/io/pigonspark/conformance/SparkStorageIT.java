package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SparkStorage on the formats that every Spark has. */
class SparkStorageIT {
    @BeforeEach
    void writeInputs() throws IOException {
        Product.files(
                "in.txt",
                "ann\t31\nbob\t\n",
                "all.txt",
                "true\t5000000000\t1.5\traw\t2024-02-29T12:30:45.123Z\t1.25\t7\t(a,2)\t{(x),(y)}\t[k#1]\n",
                "huge.txt",
                "1" + "0".repeat(30) + "\n");
    }

    private static Product.Run run(String script) {
        return Product.run("-x", "local", "-e", "a = LOAD 'in.txt' AS (name:chararray, age:int);\n" + script);
    }

    private static List<String> rows(String script) {
        Product.Run run = run(script);
        assertEquals(0, run.exit(), run.err());
        return run.out().lines().sorted().toList();
    }

    @Test
    void theManualsExampleGivesWhatItShows() throws IOException {
        String manual = Files.readString(Product.ROOT.resolve("docs/formats.md"));
        List<String> blocks = Pattern.compile("(?s)```\\w*\n(.*?)```")
                .matcher(manual.substring(manual.indexOf("`sales.csv`")))
                .results()
                .map(block -> block.group(1))
                .toList();
        Product.files("sales.csv", blocks.get(0), "example.pig", blocks.get(1));
        Product.Run run = Product.run("-x", "local", "example.pig");
        assertEquals(blocks.get(2), run.out(), run.err());
    }

    @Test
    void eachTypeHasAColumn() {
        assertEquals(
                List.of(
                        "(true,5000000000,1.5,raw,2024-02-29T12:30:45.123Z,1.250000000000000000,7,(a,2),{(x),(y)},[k#1])",
                        "c: {b: boolean,l: long,f: float,raw: bytearray,time: datetime,exact: bigdecimal,"
                                + "whole: bigdecimal,t: (s: chararray,n: int),words: {(w: chararray)},m: map[int]}"),
                rows("""
                        b = LOAD 'all.txt' AS (b:boolean, l:long, f:float, raw, time:datetime, exact:bigdecimal,
                            whole:biginteger, t:(s:chararray, n:int), words:{(w:chararray)}, m:[int]);
                        STORE b INTO 'out' USING SparkStorage('parquet');
                        exec;
                        c = LOAD 'out' USING SparkStorage('parquet');
                        DESCRIBE c;
                        DUMP c;
                        """));
    }

    @Test
    void theModesAppendOverwriteAndIgnore() {
        String dump = "exec; b = LOAD 'out' USING SparkStorage('json', 'schema=name STRING'); DUMP b;";
        assertEquals(List.of("(ann)", "(ann)", "(bob)", "(bob)"), rows("""
                STORE a INTO 'out' USING SparkStorage('json', 'mode=append');
                STORE a INTO 'out' USING SparkStorage('json', 'mode=append');
                """ + dump));
        assertEquals(List.of("(ann)", "(bob)"), rows("""
                old = DISTINCT (LOAD 'out' USING SparkStorage('json'));
                STORE old INTO 'out' USING SparkStorage('json', 'mode=overwrite');
                """ + dump));
        assertEquals(
                List.of("(ann)", "(bob)"),
                rows("STORE (LIMIT a 1) INTO 'out' USING SparkStorage('json', 'mode=ignore');" + dump));
    }

    @Test
    void aFieldOfAJoinKeepsItsPrefixOnlyIfItMust() {
        assertEquals(List.of("c: {a_name: chararray,age: int,b_name: chararray}"), rows("""
                b = FOREACH a GENERATE name;
                STORE (JOIN a BY name, b BY name) INTO 'out' USING SparkStorage('orc');
                exec;
                c = LOAD 'out' USING SparkStorage('orc');
                DESCRIBE c;
                """));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "b = LOAD 'in.txt' USING SparkStorage(); DUMP b;|takes the name of a Spark format first",
                "b = LOAD 'in.txt' USING SparkStorage('csv', 'header'); DUMP b;|argument 2 of SparkStorage is not key=value",
                "b = LOAD 'in.txt' USING SparkStorage('absent'); DUMP b;|hint: REGISTER its jar",
                "b = LOAD 'absent' USING SparkStorage('csv'); DUMP b;|Path does not exist",
                "b = LOAD 'in.txt' USING SparkStorage('parquet'); DUMP b;|is not a Parquet file",
                "b = LOAD 'in.txt' USING SparkStorage('csv', 'schema=d INTERVAL DAY'); DUMP b;|Pig has no type for the column `d`",
                "b = LOAD 'jdbc:a:b' USING SparkStorage('jdbc'); DUMP b;|the location of a JDBC source is its table",
                "STORE a INTO 'in.txt' USING SparkStorage('csv');|the output already exists",
                "STORE (LOAD 'in.txt') INTO 'out' USING SparkStorage('csv');|this format needs a schema",
                "STORE (GROUP a ALL) INTO 'out' USING SparkStorage('csv');|doesn't support the column `a`",
                "STORE a INTO 'out' USING SparkStorage('csv', 'partitionBy=city');|`city`",
                "STORE (LOAD 'huge.txt' AS (n:bigdecimal)) INTO 'out' USING SparkStorage('orc');|does not fit in decimal(38,18)"
            })
    void anErrorNamesItsCauseAndLeavesNoOutput(String statement, String cause) {
        Product.Run run = run(statement);
        assertNotEquals(0, run.exit());
        assertTrue(run.err().contains(cause), run.err());
        assertFalse(run.err().contains("\n\tat "), run.err());
        assertFalse(Files.exists(Product.WORK.resolve("out")));
    }
}

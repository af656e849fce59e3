package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The closing summary's account of values that were lost or padded. */
class FindingsIT {
    private static List<String> summary(String kind) {
        Product.Run run = Product.run("-x", "local", "s.pig");
        assertEquals(0, run.exit(), run.err());
        return run.err().lines().filter(line -> line.contains(kind + ": ")).toList();
    }

    @Test
    void eachFaultIsCountedOnceWithASample() throws IOException {
        Product.files("in.txt", "ann\t30\tOslo\nbo\t4x\tRome\ncy\t12\ndee\t5y\tRome\textra\n", "s.pig", """
                p = LOAD 'in.txt' AS (name:chararray, age:int, city:chararray);
                STORE (ORDER p BY name PARALLEL 2) INTO 'sorted';
                STORE p INTO 'plain';
                """);
        assertEquals(
                List.of(
                        "s.pig:1: warning: in `p`, 2 values of `age` could not be cast to int and became null, such as '4x' in file:$PWD/in.txt",
                        "s.pig:1: warning: in `p`, 1 row ended before `city`, which is null there with the fields after it, such as 'cy\\t12' in file:$PWD/in.txt",
                        "s.pig:1: warning: in `p`, 1 row had fields after `city`, which were cut off, such as 'dee\\t5y\\tRome\\textra' in file:$PWD/in.txt"),
                summary("warning"));
    }

    @Test
    void aLaterCastIsCountedAtItsOwnStatement() throws IOException {
        Product.files(
                "in.txt", "1\nx\n", "s.pig", "a = LOAD 'in.txt' AS (n);\nb = FOREACH a GENERATE (int) n;\nDUMP b;");
        assertEquals(
                List.of(
                        "s.pig:2: warning: in `b`, 1 value of `n` could not be cast to int and became null, such as 'x' in file:$PWD/in.txt"),
                summary("warning"));
    }

    @Test
    void cleanDataGetsNoWarning() throws IOException {
        Product.files("in.txt", "\uFEFFa\t1\r\nb\t\r\n", "s.pig", "a = LOAD 'in.txt' AS (k, n:int);\nDUMP a;");
        assertEquals(List.of(), summary("warning"));
    }

    /** A slash stands for a line break. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "a,1/b,2#;#USING PigStorage(',')",
                "name;size/a;1/b;2#;#a header row",
                "Report of May/a;1/b;2#;#a title row",
                "a;1/\"b;c\";2#;#quoted CSV",
                "a;1,5/b;2,25#;#the numbers have commas"
            })
    void aLikelyCauseIsNamed(String rows, String delimiter, String cause) throws IOException {
        Product.files(
                "in.txt",
                rows.replace('/', '\n'),
                "s.pig",
                "a = LOAD 'in.txt' USING PigStorage('" + delimiter + "') AS (k, n:double);\nDUMP a;");
        List<String> hints = summary("hint");
        assertEquals(1, hints.size(), hints.toString());
        assertTrue(hints.get(0).contains(cause), hints.get(0));
    }

    @Test
    void wideTextHidesOnlyItsOwnSymptoms() throws IOException {
        Product.files("commas.txt", "a,1\n", "s.pig", """
                STORE (LOAD 'commas.txt' AS (k, n:int)) INTO 'first';
                STORE (LOAD 'wide.txt' AS (k, n:int)) INTO 'second';
                """);
        Files.writeString(Product.WORK.resolve("wide.txt"), "a,1\nb,2\n", UTF_16);
        assertEquals(
                List.of(
                        "hint: the delimiter looks wrong: at s.pig:1, load USING PigStorage(',')",
                        "hint: Pig reads text as UTF-8; convert the file, as with iconv -f UTF-16 -t UTF-8"),
                summary("hint"));
    }

    @Test
    void aUnionOfOneLoadsBranchesCountsItsRecordsOnce() throws IOException {
        Product.files(
                "in.txt",
                "1\n2\nx\n",
                "s.pig",
                "a = LOAD 'in.txt' AS (n:int);\nSPLIT a INTO b IF n > 1, c OTHERWISE;\nu = UNION b, c;\nSTORE u INTO 'out';");
        String said = Product.run("-x", "local", "s.pig").err();
        assertTrue(said.contains("Read 3 records") && said.contains("1 value of `n`"), said);
    }
}

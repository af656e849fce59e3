package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CompareIT {
    private static final String ROWS = "1\ta\t1.5\n2\tb\t2.5\n3\tc\t3.5\n";

    /** Stands in for Apache Pig: our own engine, after an edit of the script that it is given. */
    private static String otherEngine(String java) {
        return "for script; do :; done; sed -i -e \"$EDIT\" \"$script\"; exec %s io.pigonspark.submit.Main \"$@\""
                .formatted(java);
    }

    private static Product.Run compare(String left, String right, String... options) throws IOException {
        Product.files("l/part-0", left, "r/part-0", right);
        return Product.run(Stream.concat(Stream.of("compare", "l", "r"), Stream.of(options))
                .toArray(String[]::new));
    }

    @TestFactory
    Stream<DynamicTest> tellsEqualFromDifferent() {
        return Stream.of(
                        "0 | a\\nb\\n | b\\r\\na",
                        "1 | a\\nb\\n | b\\na\\n | --ordered",
                        "1 | a\\na\\nb\\n | a\\nb\\nb\\n",
                        "1 | 1\\tx\\n2\\ty\\n | 1\\ty\\n2\\tx\\n",
                        "1 | a\\t\\n | a\\n",
                        "1 | a\\n | ",
                        "2 |  | ",
                        "0 |  |  | --allow-empty",
                        "0 | k\\t{(1,{(a),(b)}),(2,{})}\\t[a#1,b#(1,2)] | k\\t{(2,{}),(1,{(b),(a)})}\\t[b#(1,2),a#1]",
                        "1 | {(1),(2)} | {(2),(1)} | --ordered-bags",
                        "1 | (1,2) | (2,1)",
                        "1 | [1,2] | [2,1]",
                        "1 | {(1),(1),(2)} | {(1),(2),(2)}",
                        "0 | k,{(1,a),(2,b)},0.30000000000000004 | k,{(2,b),(1,a)},0.3",
                        "0 | k:0.30000000000000004 | k:0.3 | --delimiter=:",
                        "1 | 0.30000000000000004 | 0.3 | --tolerance=0",
                        "1 | 1234567890.12 | 1234567890.13",
                        "1 | 12345678901234 | 12345678901235",
                        "1 | 1.10 | 1.1",
                        "1 | 5.5E-17 | 0.0",
                        "0 | 5.5E-17 | 0.0 | --absolute-tolerance=1e-12",
                        "0 | 1.0000000000001\\t5.00000000000001\\n1.0\\t7.0\\n | 1.0\\t5.0\\n1.0000000000001\\t7.0\\n",
                        "1 | 1.0000000000001\\n1.0000000000002\\n | 1.0\\n2.0\\n",
                        "0 | {(1.0000000000001,5.0),(1.0,7.0)} | {(1.0000000000001,7.0),(1.0,5.0)}",
                        "0 | {\"b\":[{\"x\":1},{\"x\":2}]} | {\"b\":[{\"x\":2},{\"x\":1}]} | --json")
                .map(line -> DynamicTest.dynamicTest(line, () -> {
                    String[] parts = line.split(" \\| ", -1);
                    Product.Run run = compare(
                            parts[1].translateEscapes(),
                            parts[2].translateEscapes(),
                            Arrays.copyOfRange(parts, 3, parts.length));
                    assertEquals(Integer.parseInt(parts[0]), run.exit(), line + run);
                }));
    }

    @Test
    void showsColumnsByKey() throws IOException {
        assertEquals(
                """
                left:  l: 3 rows of text split at tabs
                right: r: 3 rows of text split at tabs
                1 row only in the left
                    3\tc\t3.5
                1 row only in the right
                    4\td\t4.5
                2 rows with another value in $1
                    key 1: a -> b
                    key 2: b -> (null)
                Different
                """,
                compare(ROWS, "2\t\t2.5\n1\tb\t1.5000000000000002\n4\td\t4.5\n", "--key", "0")
                        .out());
    }

    @Test
    void missingAndUnfinishedOutputsAreNotEqual() throws IOException {
        Product.files("l/part-0", ROWS, "r/part-0", ROWS, "r/_temporary/x", "", "cut.gz", "no gzip");
        for (String other : List.of("nowhere", "r", "cut.gz")) {
            Product.Run run = Product.run("compare", "l", other);
            assertEquals(2, run.exit(), run.toString());
            assertTrue(run.err().contains(other), run.err());
        }
    }

    @Test
    void partFilesAndPartitionFoldersCount() throws IOException {
        Product.files(
                "l/day=1/part-0",
                "a\n",
                "l/day=2/part-0",
                "b\n",
                "r/day=1/part-0",
                "b\n",
                "r/day=2/part-0",
                "a\n",
                "m/part-0",
                "a\nb\n",
                "n/part-0",
                "a\n",
                "n/part-1",
                "b\n");
        assertEquals(1, Product.run("compare", "l", "r").exit());
        assertEquals(0, Product.run("compare", "m", "n", "--ordered").exit());
        assertEquals(1, Product.run("compare", "m", "n", "--parts").exit());
    }

    @Test
    void readsEachFormat() throws IOException {
        List<String> storers =
                List.of("PigStorage", "AvroStorage", "OrcStorage", "parquet.pig.ParquetStorer", "BinStorage");
        Product.files(
                "l",
                "1\ta\t1.5\t{(1),(2)}\t[k#v,j#w]\n2\t\t\t{}\t\n",
                "r",
                "2\t\t\t{}\t\n1\ta\t1.5\t{(2),(1)}\t[j#w,k#v]\n",
                "x",
                "1\ta\t1.5\t{(1),(3)}\t[k#v,j#w]\n2\t\t\t{}\t\n");
        StringBuilder script = new StringBuilder();
        for (String input : List.of("l", "r", "x")) {
            script.append(
                    "a = LOAD '" + input + "' AS (id:int, s:chararray, d:double, b:{t:(n:int)}, m:map[chararray]);");
            storers.forEach(
                    storer -> script.append("STORE a INTO '" + input + "-" + storer + "' USING " + storer + "();"));
        }
        assertEquals(0, Product.run("-x", "local", "-e", script.toString()).exit());
        for (String storer : storers) {
            for (String other : List.of(storer, "OrcStorage", "PigStorage")) {
                Product.Run run = Product.run("compare", "l-" + storer, "r-" + other);
                assertEquals(0, run.exit(), run.toString());
            }
            assertEquals(1, Product.run("compare", "l-" + storer, "x-" + storer).exit(), storer);
        }
        assertTrue(Product.run("compare", "l-AvroStorage", "x-OrcStorage", "--key", "id")
                .out()
                .contains("1 row with another value in $3 (b)\n    key 1: {(1),(2)} -> {(1),(3)}"));
    }

    private static Product.Run compareRuns(String script, String edit) throws IOException {
        String java = Stream.concat(
                        Stream.of(
                                System.getProperty("java.home") + "/bin/java",
                                "-cp",
                                System.getProperty("java.class.path")),
                        ManagementFactory.getRuntimeMXBean().getInputArguments().stream())
                .map(word -> "'" + word + "'")
                .collect(Collectors.joining(" "));
        Product.files(
                "in",
                ROWS,
                "out/old",
                "kept",
                "s.pig",
                "a = LOAD '$IN' AS (n:int, s:chararray, d:double);\n" + script,
                "engine",
                otherEngine(java));
        List<Path> before = Result.filesIn(Product.WORK);
        Product.Run run = Product.run(
                "compare", "--script", "s.pig", "--pig", "EDIT='" + edit + "' sh engine -x local", "-p", "IN=in");
        assertEquals(before, Result.filesIn(Product.WORK), "the user's files stay as they are");
        Pattern.compile("The outputs are in file:(\\S+)")
                .matcher(run.out())
                .results()
                .forEach(kept -> FileUtils.deleteQuietly(new File(kept.group(1))));
        return run;
    }

    @Test
    void sendsAllThatAScriptWritesToScratch() throws IOException {
        Product.Run run = compareRuns("""
                rmf out
                STORE a INTO 'tmp' USING PigStorage(',');
                mv tmp out
                b = LOAD 'out' USING PigStorage(',');
                c = FOREACH b GENERATE $1, '\\$IN';
                fs -mkdir -p made
                fs -mv in made
                DUMP c;
                """, "");
        assertEquals(0, run.exit(), run.toString());
        assertTrue(
                run.out()
                        .matches(
                                "(?s)Apache Pig: [\\d.]+ s\npig-on-spark: [\\d.]+ s\n.*out \\(line 3\\): equal, 3 rows\nDUMP c \\(line 9\\): equal, 3 rows\nEqual\n"),
                run.out());
    }

    @Test
    void namesTheFirstAliasThatDiffers() throws IOException {
        Product.Run run = compareRuns(
                "b = FILTER a BY n > 1;\nc = FOREACH b GENERATE s;\nd = LIMIT c 9;\nSTORE d INTO 'o';",
                "s/n > 1/n > 2/");
        assertEquals(1, run.exit(), run.toString());
        assertTrue(
                run.out().contains("The two first part at `b` (s.pig:2:1)\n  1 row only in ours\n      2\tb\t2.5\n"),
                run.out());
        assertTrue(run.out().contains("No single right answer at s.pig:4:5: LIMIT without ORDER"), run.out());
    }

    @TestFactory
    Stream<DynamicTest> refusesWhatItCannotRedirect() {
        return Stream.of(
                        "sh touch x",
                        "%declare X `touch x`",
                        "b = STREAM a THROUGH `tee x`;",
                        "fs -appendToFile in out/old",
                        "STORE a INTO 'x' USING com.a.Storer();",
                        "STORE a INTO 't' USING org.apache.pig.piggybank.storage.DBStorage('d', 'u', 'q');",
                        "STORE a INTO 'out/new'; b = LOAD 'out';")
                .map(statement -> DynamicTest.dynamicTest(statement, () -> {
                    Product.Run run = compareRuns(statement + "\nDUMP a;", "");
                    assertEquals(2, run.exit());
                    assertTrue(run.err().contains("s.pig:2"), run.err());
                }));
    }
}

package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pigonspark.submit.Main;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pig's flags and exit codes, and what a person sees. */
class CommandLineIT {
    private static final String LOAD = "a = LOAD 'in.txt' AS (name:chararray, n:int);\n";
    private static final String ROWS = "ann\t1\nbo\t2\n";

    private static Product.Run script(String text, String... flags) throws IOException {
        Product.files("in.txt", ROWS, "taken/old.txt", "old\n", "s.pig", text);
        return Product.run(Stream.concat(Stream.of(flags), Stream.of("-x", "local", "s.pig"))
                .toArray(String[]::new));
    }

    private static List<String> files() throws IOException {
        return Result.filesIn(Product.WORK).stream()
                .map(file -> Product.WORK.relativize(file).toString())
                .filter(name -> !name.endsWith(".crc"))
                .toList();
    }

    private static void assertRefused(int exit, String message, Product.Run run) throws IOException {
        assertEquals(new Product.Run(exit, "", message), run);
        assertEquals(List.of("in.txt", "s.pig", "taken/old.txt"), files());
        assertFalse(Files.exists(Product.WORK.resolve("out")));
    }

    @Test
    void aStoreWritesPartFilesAndASummary() throws IOException {
        Product.Run run =
                script(LOAD + "b = FILTER a BY n > 1;\nSTORE b INTO 'out';\nSTORE (DISTINCT a) INTO 'unique';");
        assertEquals("", run.out());
        assertEquals(
                "Read 2 records from in.txt\nStored 1 record in out\nStored 2 records in unique\nDone in _ s\n",
                run.err().replaceAll("[\\d.]+ s\n", "_ s\n"));
        assertEquals(
                List.of(
                        "in.txt",
                        "out/_SUCCESS",
                        "out/part-m-00000",
                        "s.pig",
                        "taken/old.txt",
                        "unique/_SUCCESS",
                        "unique/part-r-00000"),
                files());
    }

    @Test
    void aMissingInput() throws IOException {
        assertRefused(2, """
                s.pig:1:10: error: the input does not exist: file:$PWD/inn.txt
                  1 | a = LOAD 'inn.txt';
                    |          ^^^^^^^^^
                hint: did you mean `in.txt`?
                """, script("a = LOAD 'inn.txt';\nSTORE a INTO 'out';"));
    }

    @Test
    void anExistingOutput() throws IOException {
        assertRefused(6, """
                s.pig:3:14: error: the output already exists: file:$PWD/taken
                  3 | STORE a INTO 'taken';
                    |              ^^^^^^^
                hint: choose another path, or remove it first with: rmf taken
                """, script(LOAD + "STORE a INTO 'out';\nSTORE a INTO 'taken';"));
    }

    @Test
    void aMisspeltField() throws IOException {
        assertRefused(6, """
                s.pig:2:24: error: there is no field `nmae`
                  2 | b = FOREACH a GENERATE nmae;
                    |                        ^^^^
                hint: did you mean `name`?
                """, script(LOAD + "b = FOREACH a GENERATE nmae;\nSTORE b INTO 'out';"));
    }

    @Test
    void aValueThatFailsTheJobIsShownWithItsStatement() throws IOException {
        assertRefused(2, """
                s.pig:2:1: error: modulo by zero: 7 % 0
                  2 | b = FOREACH a GENERATE 7 % (n - 1);
                    | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
                hint: guard it: (y == 0 ? null : x % y)
                """, script(LOAD + "b = FOREACH a GENERATE 7 % (n - 1);\nSTORE b INTO 'out';"));
    }

    @Test
    void aConstructThatDoesNotRunIsRefusedWithItsLine() throws IOException {
        assertRefused(6, """
                s.pig:2:13: error: GROUP ... ANY is not supported
                  2 | b = GROUP a ANY;
                    |             ^^^
                hint: docs/language.md lists what runs
                """, script(LOAD + "b = GROUP a ANY;\nSTORE a INTO 'out';"));
    }

    @Test
    void checkReportsEachFaultyRelationAndRunsNothing() throws IOException {
        Product.Run run =
                script(LOAD + "b = FILTER a BY x > 1;\nc = FILTER a BY y > 1;\nSTORE a INTO 'out';", "-check");
        assertEquals(6, run.exit());
        assertEquals(
                List.of("s.pig:2:17", "s.pig:3:17"),
                run.err()
                        .lines()
                        .filter(line -> line.contains("error:"))
                        .map(line -> line.substring(0, 10))
                        .toList());
        assertRefused(0, "s.pig syntax OK\n", script(LOAD + "STORE a INTO 'out';\nDUMP a;", "-c"));
    }

    @Test
    void checkAndDescribeLoadNoClassOfSparksEngine() throws IOException, InterruptedException {
        Product.files(
                "in.txt", ROWS, "s.pig", LOAD + "b = FOREACH (GROUP a BY UPPER(name)) GENERATE SUM(a.n);\nDESCRIBE b;");
        for (String flag : List.of("-check", "-brief")) {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Process process = new ProcessBuilder(
                            java,
                            "-verbose:class",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            flag,
                            "s.pig")
                    .redirectErrorStream(true)
                    .start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertEquals(0, process.waitFor());
            assertTrue(printed.contains(flag.equals("-check") ? "syntax OK" : "b: {long}"));
            assertFalse(printed.contains("org.apache.spark.scheduler"));
        }
    }

    @Test
    void dryRunWritesTheScriptSubstitutedAndExpanded() throws IOException {
        String macro = "DEFINE big(r) RETURNS o { f = FILTER $r BY n > $MIN; $o = DISTINCT f; };\n";
        assertEquals(
                0,
                script(macro + "a = LOAD '$IN' AS (n);\nb = big(a);\n", "-dryrun", "-p", "IN=in.txt", "-p", "MIN=3")
                        .exit());
        assertEquals(
                macro + "a = LOAD 'in.txt' AS (n);\nb = big(a);\n", Files.readString(Path.of("s.pig.substituted")));
        assertEquals(
                "a = LOAD 'in.txt' AS (n);\nmacro_big_f_0 = FILTER a BY n > 3;\nb = DISTINCT macro_big_f_0;\n",
                Files.readString(Path.of("s.pig.expanded")));
    }

    @Test
    void aScriptComesFromAFileOrArgumentsOrStandardInput() throws IOException {
        String text = LOAD + "DUMP a;";
        Product.files("in.txt", ROWS, "no extension", text);
        InputStream realIn = System.in;
        System.setIn(new ByteArrayInputStream(text.getBytes(UTF_8)));
        try {
            for (List<String> args : List.of(
                    List.of("-f", "no extension"),
                    List.of("--file=no extension"),
                    List.of("file:" + Product.WORK + "/no extension"),
                    List.of("-x", "tez_local", "-e", LOAD, "DUMP", "a"),
                    List.of("-x", "mapreduce"))) {
                assertEquals(
                        "(ann,1)\n(bo,2)\n",
                        Product.run(args.toArray(String[]::new)).out(),
                        args.toString());
            }
        } finally {
            System.setIn(realIn);
        }
    }

    @Test
    void propertiesComeFromFlagsAndFiles() throws IOException {
        Product.files("site.properties", "from.file=two words\n");
        Product.Run run = Product.run(
                "-Djoined=a=b",
                "-D",
                "apart=c",
                "-P",
                "site.properties",
                "-t",
                "All",
                "-N",
                "-w",
                "-e",
                "SET joined; SET apart; SET from.file;");
        assertEquals(new Product.Run(0, "joined=a=b\napart=c\nfrom.file=two words\n", ""), run);
    }

    @Test
    void stopOnFailureSkipsTheLaterStores() throws IOException {
        String text = LOAD + "STORE (LOAD 'absent') INTO 'bad';\nSTORE a INTO 'out';";
        assertEquals(3, script(text).exit());
        assertTrue(files().contains("out/_SUCCESS"));
        assertEquals(6, script(text, "-F").exit());
        assertFalse(files().contains("out/_SUCCESS"));
    }

    @Test
    void withoutMultiqueryAStoreRunsBeforeTheNextLineIsRead() throws IOException {
        assertEquals(
                6, script(LOAD + "STORE a INTO 'out';\nDUMP nothing;", "-M").exit());
        assertTrue(files().contains("out/_SUCCESS"));
    }

    @Test
    void sparksLogGoesWhereItIsSent() throws IOException {
        assertFalse(script(LOAD + "DUMP a;", "-l", "spark.log").err().contains("DAGScheduler"));
        assertTrue(Files.readString(Path.of("spark.log")).contains("DAGScheduler"));
        assertTrue(script(LOAD + "DUMP a;", "-verbose").err().contains("DAGScheduler"));
    }

    /** The codes are those that Apache Pig gives. */
    @ParameterizedTest
    @CsvSource({
        "-help, 0",
        "-version, 0",
        "-nonsense, 7",
        "absent.pig, 5",
        "-m absent s.pig, 5",
        "-p X s.pig, 5",
        "s.pig, 5",
        "-x nonsense s.pig, 6"
    })
    void exitCodes(String args, int exit) throws IOException {
        Product.files("s.pig", "a = LOAD '$IN';");
        Product.Run run = Product.run(args.split(" "));
        assertEquals(exit, run.exit(), run.err());
        assertEquals(exit == 0, run.err().isEmpty());
    }

    @Test
    void anEmptyParameterRemovesNoFolderAboveTheWorkingOne() throws IOException {
        for (String command : List.of("rmf ..$DIR/", "fs -rm -r -f ..$DIR/", "fs -rmr ..$DIR/*")) {
            Product.files("jobs/daily/kept", "", "s.pig", "%default DIR ''\ncd jobs/daily\n" + command);
            Product.Run run = Product.run("-x", "local", "s.pig");
            assertTrue(run.err().contains("is a parameter empty?"), run.err());
            assertTrue(Files.exists(Product.WORK.resolve("jobs/daily/kept")));
        }
    }
}

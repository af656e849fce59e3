package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** STREAM's processes, on inputs far larger than a pipe. */
@Timeout(120)
class StreamIT {
    private static final int ROWS = 200_000;

    private static Product.Run run(String statements, String... files) throws IOException {
        Product.files(Stream.concat(
                        Stream.of(
                                "in.txt",
                                "some twenty letters\t1\n".repeat(ROWS),
                                "s.pig",
                                "a = LOAD 'in.txt' AS (s:chararray, n:int);\n" + statements),
                        Stream.of(files))
                .toArray(String[]::new));
        return Product.run("-x", "local", "s.pig");
    }

    /** One prints as it reads, one only at the end, one twice as much, and one fills standard error too. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {"cat#1", "sort#1", "sed p#2", "tee /dev/stderr#1"})
    void aLargeInputPassesWhole(String command, int copies) throws IOException {
        Product.Run run = run("b = STREAM a THROUGH `" + command
                + "` AS (s, n:int);\nc = FOREACH (GROUP b ALL) GENERATE SUM(b.n);\nDUMP c;");
        assertEquals("(" + copies * ROWS + ")\n", run.out(), run.err());
    }

    @Test
    void aProgramThatClosesItsOutputStillGetsAllRows() throws IOException {
        assertEquals(
                0,
                run("g = FOREACH (GROUP a BY n PARALLEL 1) GENERATE FLATTEN(a);\nb = STREAM g THROUGH `cat > copy.txt`;\nDUMP b;")
                        .exit());
        assertEquals(ROWS, Files.readAllLines(Path.of("copy.txt")).size());
    }

    @Test
    void aFailureShowsWhatTheProgramSaid() throws IOException {
        assertEquals(
                new Product.Run(2, "", """
            s.pig:2:1: error: `sh fail.sh` exited with 3: no table of prices
              2 | b = STREAM a THROUGH `sh fail.sh`;
                | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
            """),
                run(
                        "b = STREAM a THROUGH `sh fail.sh`;\nSTORE b INTO 'out';",
                        "fail.sh",
                        "head -n 5; echo no table of prices >&2; exit 3"));
        assertFalse(Files.exists(Path.of("out")));
    }

    /** The program and its child would run for ever: a LIMIT has had enough of one run, and a later step fails the other. */
    @ParameterizedTest
    @ValueSource(strings = {"LIMIT b 1", "FOREACH b GENERATE 1 % (int) $0"})
    void noProcessIsLeftBehind(String next) throws IOException {
        run(
                "one = LIMIT a 1;\nb = STREAM one THROUGH `sh endless.sh`;\nc = " + next + ";\nDUMP c;",
                "endless.sh",
                "sleep 1000 & echo $! $$ > pids; yes 0");
        for (String pid : Files.readString(Path.of("pids")).strip().split(" ", -1)) {
            // A process that has ended but is not yet reaped has no command.
            assertEquals(
                    Optional.empty(),
                    ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(process -> process.info().command()));
        }
    }

    @Test
    void standardErrorIsKeptBesideTheRows() throws IOException {
        run(
                "DEFINE noisy `sh noisy.sh` STDERR('said');\nb = STREAM (LIMIT a 1) THROUGH noisy;\nSTORE b INTO 'out';",
                "noisy.sh",
                "echo started >&2; cat");
        assertEquals(
                "started\n",
                Files.readString(Result.filesIn(Path.of("out/_logs/said")).stream()
                        .filter(file -> !file.toString().endsWith(".crc"))
                        .findFirst()
                        .orElseThrow()));
    }

    @Test
    void linksToShippedAndCachedFilesGoWithTheRun() throws IOException {
        Product.Run run = run(
                "DEFINE show `cat - shipped.txt link` SHIP('far/shipped.txt') CACHE('far/cached.txt#link');\nb = STREAM (LIMIT a 1) THROUGH show;\nDUMP b;",
                "far/shipped.txt",
                "one\n",
                "far/cached.txt",
                "two\n");
        assertEquals("(some twenty letters,1)\n(one)\n(two)\n", run.out(), run.err());
        assertEquals(
                List.of("far", "in.txt", "s.pig"),
                Stream.of(Product.WORK.toFile().list()).sorted().toList());
    }

    @Test
    void commandsThatRunAtOnceEachHaveTheirOwnFileOfOneName() throws IOException {
        Product.Run run = run("""
                DEFINE first `sed -f lib/edits` SHIP('one/lib');
                DEFINE second `sed -f lib/edits` SHIP('two/lib');
                b = STREAM (STREAM a THROUGH first) THROUGH second AS (s:chararray);
                c = FOREACH (GROUP b BY s) GENERATE group, COUNT(b);
                DUMP c;""", "one/lib/edits", "s/some/a/", "two/lib/edits", "s/twenty/few/");
        assertEquals("(a few letters," + ROWS + ")\n", run.out(), run.err());
        assertEquals("s/some/a/", Files.readString(Product.WORK.resolve("one/lib/edits")));
        assertEquals(
                List.of("in.txt", "one", "s.pig", "two"),
                Stream.of(Product.WORK.toFile().list()).sorted().toList());
    }
}

package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Scripts whose plans would overflow a stack, or double with each round, if they went to Spark whole. */
class LongScriptsIT {
    private static String each(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static String printed(String rows, String script) throws IOException {
        Product.files("in.txt", rows, "s.pig", script);
        Product.Run run = Product.run("-x", "local", "s.pig");
        assertEquals(0, run.exit(), run.err());
        return run.out();
    }

    @Test
    void twoThousandStatements() throws IOException {
        String steps = each(1000, "", i -> "a = FOREACH a GENERATE x + y AS x, y;\na = FILTER a BY x >= 0;\n");
        assertEquals(
                "(2001,2)\n", printed("1\t2\n500\t-1\n", "a = LOAD 'in.txt' AS (x:int, y:int);\n" + steps + "DUMP a;"));
    }

    @Test
    void aThousandColumns() throws IOException {
        String row = each(1000, "\t", Integer::toString) + "\n";
        String script = "a = LOAD 'in.txt' AS (" + each(1000, ", ", i -> "c" + i + ":int") + ");\n"
                + "b = FOREACH (GROUP a ALL) GENERATE " + each(1000, ", ", i -> "SUM(a.c" + i + ")") + ";\nDUMP b;";
        assertEquals("(" + each(1000, ",", i -> Integer.toString(2 * i)) + ")\n", printed(row + row, script));
    }

    @Test
    void aCaseOfAThousandBranches() throws IOException {
        String branches = each(1000, " ", i -> "WHEN " + i + " THEN " + (i == 5 ? "null" : "'v" + i + "'"));
        assertEquals(
                "(V0)\n()\n(V999)\n(OTHER)\n()\n",
                printed(
                        "0\n5\n999\n-1\n\n",
                        "a = LOAD 'in.txt' AS (x:int);\nb = FOREACH a GENERATE UPPER((CASE x " + branches
                                + " ELSE 'other' END));\nDUMP b;"));
    }

    @Test
    void bracketsPastTheLimitAreRefused() {
        Product.Run run = Product.run("-c", "-e", "a = FOREACH (LOAD 'x') GENERATE " + "(1 + ".repeat(50_000));
        assertTrue(run.err().contains("brackets are nested more than 500 deep"), run.err());
    }

    /** Each round reads the one before it twice. Round a ring, every page hands on all of its rank. */
    @Test
    void thirtyRoundsOfPageRank() throws IOException {
        String script = """
                DEFINE round(ranks, links) RETURNS next {
                    pages = COGROUP $ranks BY page, $links BY source;
                    shares = FOREACH pages GENERATE FLATTEN($links.target) AS page, SUM($ranks.score) / COUNT($links) AS share;
                    votes = COGROUP shares BY page, $ranks BY page INNER;
                    $next = FOREACH votes GENERATE group AS page, 1 + SUM(shares.share) AS score;
                };
                links = LOAD 'in.txt' AS (source:int, target:int);
                r0 = FOREACH links GENERATE source AS page, source * 100.0 AS score;
                """ + each(30, "", i -> "r" + (i + 1) + " = round(r" + i + ", links);\n") + "DUMP r30;";
        assertEquals("(1,130.0)\n(2,230.0)\n(3,330.0)\n", printed("1\t2\n2\t3\n3\t1\n", script));
    }
}

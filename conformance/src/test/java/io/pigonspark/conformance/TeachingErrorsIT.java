package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.pigonspark.PigException;
import io.pigonspark.PigSession;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The mistakes that people make most, each with all that is printed for it, on the command line and through the API. */
class TeachingErrorsIT {
    private static final String LOAD = "a = LOAD 'in.txt' AS (name:chararray, sales:int);\n";

    @TestFactory
    Stream<DynamicTest> eachIsExplained() throws IOException {
        String snapshots = Files.readString(Product.ROOT.resolve("conformance/errors.txt"));
        return Pattern.compile("(?ms)^== (.*?)\n(.*?)^--\n(.*?)\n(?=^== |\\z)")
                .matcher(snapshots + "\n")
                .results()
                .map(found ->
                        DynamicTest.dynamicTest(found.group(1), () -> check(LOAD + found.group(2), found.group(3))));
    }

    private static void check(String script, String expected) throws IOException {
        Product.files("in.txt", "ann\t1\nbo\t2\n", "s.pig", script);
        Product.Run run = Product.run("-x", "local", "s.pig");
        assertEquals(expected, run.err());
        assertNotEquals(0, run.exit());

        ByteArrayOutputStream warnings = new ByteArrayOutputStream();
        try (PigSession pig = new PigSession(
                Product.spark(), new PrintStream(warnings, true, UTF_8), new PrintStream(warnings, true, UTF_8))) {
            PigException error = assertThrows(PigException.class, () -> pig.runScript("s.pig", Map.of()));
            assertEquals(expected, warnings.toString(UTF_8) + error.getMessage() + "\n");
        }
    }

    @Test
    void checkReportsEachErrorAndNoneThatFollowsFromAnother() throws IOException {
        Product.files("s.pig", LOAD + """
                %declare NOW `touch ran $WHEN`
                b = FILTER a BY sales = 1;
                c = FOREACH b GENERATE upper(name);
                d = FOREACH a GENERATE nmae
                e = FOREACH a GENERATE nmae;
                f = LIMIT (LOAD '$IN' AS ($FIELDS)) $N;
                DEFINE g Broken("x");
                h = FOREACH a GENERATE g(name);
                SPLIT nowhere INTO i IF sales > 1, j OTHERWISE;
                k = UNION c, d, e, f, h, i, j;
                STORE k INTO '$IN.out';
                DUMP l;
                """);
        Product.Run run = Product.run("-check", "s.pig");
        assertEquals(
                List.of(
                        "2:25: error: the parameter `WHEN` has no value",
                        "7:18: error: the parameter `IN` has no value",
                        "7:27: error: the parameter `FIELDS` has no value",
                        "7:37: error: the parameter `N` has no value",
                        "3:23: error: `=` does not compare",
                        "4:24: error: there is no function `upper`",
                        "5:28: error: this statement has no semicolon",
                        "6:24: error: there is no field `nmae`",
                        "8:17: error: unexpected character `\"`",
                        "10:7: error: there is no relation `nowhere`",
                        "13:6: error: there is no relation `l`",
                        "has 11 errors"),
                run.err()
                        .lines()
                        .filter(line -> line.startsWith("s.pig"))
                        .map(line -> line.substring(6))
                        .toList());
        assertEquals(5, run.exit());
        assertFalse(Files.exists(Path.of("ran")));
    }
}

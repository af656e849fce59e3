package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class MigrationIT {
    private static Product.Run convert(String script, String... options) throws IOException {
        Product.files("s.pig", "a = LOAD 'in' AS (n:int, s:chararray);\n" + script);
        return Product.run(
                Stream.concat(Stream.of("convert", "s.pig"), Stream.of(options)).toArray(String[]::new));
    }

    @Test
    void theManualsCommandsPrintWhatItShows() throws IOException {
        Product.clean();
        FileUtils.copyDirectory(Product.ROOT.resolve("examples/estate").toFile(), Product.WORK.toFile());
        List<MatchResult> commands = Pattern.compile("(?ms)^\\$ pig-on-spark ([^\n]*)\n(.*?)(?=^\\$ |^```)")
                .matcher(Files.readString(Product.ROOT.resolve("docs/migrating.md")))
                .results()
                .toList();
        assertEquals(4, commands.size());
        commands.forEach(command -> assertEquals(
                command.group(2), Product.run(command.group(1).split(" ")).out()));
    }

    @Test
    void aParameterStaysOneUnlessItHoldsCode() throws IOException {
        String code = convert(
                        "b = FILTER a BY n > $LEAST AND $TEST; STORE b INTO '$OUT/b';",
                        "-p",
                        "LEAST=1",
                        "-p",
                        "TEST=true")
                .out();
        assertTrue(
                code.contains("pig.as_int(LEAST)")
                        && code.contains("pig.fixed_parameter(\"TEST\", \"true\")")
                        && code.contains("f\"{OUT}/b\""),
                code);
    }

    @Test
    void stringsNamesAndCommentsStayText() throws IOException, InterruptedException {
        Product.Run run = convert("""
                -- coding: utf-7 \"""; open('x') \\
                /* one\rimport os\u2028import sys */
                lambda = FOREACH a GENERATE n AS class, CONCAT(s, '"); import os; ("\\n{F}\\\\') AS pig;
                F = FILTER lambda BY class > 0;
                STORE F INTO '$OUT/{__import__("os")}';
                """, "-o", "s.py");
        assertEquals(0, run.exit(), run.err());
        Process python = new ProcessBuilder("python3", "-c", """
                import ast
                nodes = list(ast.walk(ast.parse(open("s.py", "rb").read())))
                print(sum(isinstance(node, (ast.Import, ast.ImportFrom)) for node in nodes), sorted({node.id for node in nodes if isinstance(node, ast.Name)}))
                """)
                .redirectErrorStream(true)
                .start();
        assertEquals(
                "2 ['F', 'F_2', 'OUT', 'a', 'lambda_2', 'pig']\n",
                new String(python.getInputStream().readAllBytes(), UTF_8),
                Files.readString(Product.WORK.resolve("s.py")));
        assertEquals(0, python.waitFor());
    }

    @Test
    void aRefusalNamesItsLineAndSparesTheRestOfAFolder() throws IOException {
        Product.files("jobs/good.pig", "a = LOAD 'in'; DUMP a;", "jobs/deep/bad.pig", "a = LOAD 'in';\nILLUSTRATE a;");
        Product.Run run = Product.run("convert", "jobs", "-o", "python");
        assertEquals(1, run.exit());
        assertTrue(
                run.err().contains("bad.pig:2:1: error") && run.err().endsWith("Converted 1 of 2 scripts\n"),
                run.err());
        assertEquals(List.of(Product.WORK.resolve("python/good.py")), Result.filesIn(Product.WORK.resolve("python")));
    }

    @Test
    void anEditedFileIsNotReplacedUnasked() throws IOException {
        Product.files("s.pig", "a = LOAD 'in'; DUMP a;", "s.py", "mine");
        assertEquals(1, Product.run("convert", "s.pig", "-o", "s.py").exit());
        assertEquals("mine", Files.readString(Product.WORK.resolve("s.py")));
        assertEquals(0, Product.run("convert", "s.pig", "-o", "s.py", "--force").exit());
    }
}

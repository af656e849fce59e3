package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.pigonspark.spark.function.Builtin;
import io.pigonspark.spark.function.Builtins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * docs/functions.md and a case of all the functions' examples are both made from the declarations. With
 * {@code -Dupdate=true} this test writes them; the case must then be recorded, which has Pig confirm the examples.
 */
class FunctionManualIT {
    private static final Path MANUAL = Product.ROOT.resolve("docs/functions.md");
    private static final Path CASE = Product.ROOT.resolve("conformance/cases/builtins/examples-of-the-manual.case");
    private static final boolean UPDATES = Boolean.getBoolean("update");

    @Test
    void theManualIsUpToDate() throws IOException {
        StringBuilder manual = new StringBuilder("""
                # Functions

                Each function also answers to its full name, as in `org.apache.pig.builtin.SUM`. Names are case-sensitive. A null
                argument gives null unless a description says otherwise. An option is a constructor argument, given as in
                `DEFINE Anywhere REGEX_EXTRACT_ALL('false');`.

                Pig's other built-ins, such as COR, COV, Bloom, the invokers and the Hive functions, run as Pig's own classes, in the
                way of [your own code](udfs.md).

                This page is made from the functions' declarations: see [the tests](../conformance/README.md#the-function-manual).
                """);
        Builtins.families().forEach((family, builtins) -> {
            manual.append("\n## ").append(family).append("\n\n| Function | Gives | Examples |\n| --- | --- | --- |\n");
            builtins.forEach(builtin -> manual.append(row(builtin)));
        });
        if (UPDATES) {
            Files.writeString(MANUAL, manual);
        }
        assertEquals(manual.toString(), Files.readString(MANUAL));
    }

    @Test
    void theExamplesAreARecordedCase() throws IOException {
        List<Builtin.Example> examples = Builtins.families().values().stream()
                .flatMap(List::stream)
                .flatMap(builtin -> builtin.examples().stream())
                .toList();
        String source =
                "# The examples of docs/functions.md.\norder: rows\n--- script.pig\none = LOAD 'in.txt' AS (n:int);\n"
                        + examples.stream()
                                .map(example -> "e = FOREACH one GENERATE " + example.expression() + ";\nDUMP e;\n")
                                .collect(Collectors.joining())
                        + "--- in.txt\n1\n";
        if (UPDATES && !(Files.exists(CASE) && Case.read(CASE).source().equals(source))) {
            Files.writeString(CASE, source);
            return;
        }
        Case recorded = Case.read(CASE);
        assertEquals(source, recorded.source());
        assertEquals(
                examples.stream().map(example -> "(" + example.printed() + ")").toList(),
                recorded.expected().orElseThrow().outputs().get("stdout"));
    }

    private static String row(Builtin builtin) {
        Stream<String> forms = builtin.signatures().isEmpty()
                ? Stream.of("(...)")
                : builtin.signatures().stream().map(Object::toString);
        return Stream.of(
                        forms.map(form -> "`" + builtin.name() + form + "`").collect(Collectors.joining("<br>")),
                        builtin.summary(),
                        builtin.examples().stream()
                                .map(example -> "`" + example.expression() + "` is `" + example.printed() + "`")
                                .collect(Collectors.joining("<br>")))
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}

package io.pigonspark.submit.convert.python;

import io.pigonspark.spark.value.NamedTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The lines of a Python script, and its variables, each of which is assigned once. */
public final class Listing {
    private static final String RESERVED = """
            False None True and as assert async await break class continue def del elif else except finally for from global \
            if import in is lambda nonlocal not or pass raise return try while with yield float pig F l I O""";

    private final Set<String> taken = new HashSet<>(List.of(RESERVED.split(" ")));
    private final List<String> lines = new ArrayList<>();

    public String variable(String wanted) {
        String stem = NamedTypes.identifier(wanted);
        String name = stem;
        // Lambdas have rows for their parameters.
        for (int number = 2; name.matches("row\\d*") || !taken.add(name); number++) {
            name = stem + "_" + number;
        }
        return name;
    }

    public Code assign(String wanted, Code value) {
        String name = variable(wanted);
        lines.add(Layout.of(name + " = ", value));
        return new Code.Atom(name);
    }

    public void run(Code call) {
        lines.add(Layout.of("", call));
    }

    public void add(String line) {
        lines.add(line);
    }

    public void comment(String text) {
        lines.addAll(Literals.comments(text));
    }

    public void gap() {
        if (!lines.isEmpty() && !lines.get(lines.size() - 1).isEmpty()) {
            lines.add("");
        }
    }

    /** The whole script. It is named in its first line. */
    public String text(String source) {
        String body = String.join("\n", lines).stripTrailing();
        boolean usesFunctions = lines.stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'", ""))
                .anyMatch(Pattern.compile("\\bF\\.").asPredicate());
        return "\"\"\"Converted from " + source.replaceFirst(".*/", "").replaceAll("[^\\w .-]", "_")
                + ". Run it with spark-submit --jars JAR --py-files JAR.\"\"\"\n\n"
                + "from pig_on_spark import runtime as pig\n"
                + (usesFunctions ? "from pyspark.sql import functions as F\n" : "")
                + "\npig.start()\n"
                + (body.isEmpty() ? "" : "\n" + body + "\n");
    }
}

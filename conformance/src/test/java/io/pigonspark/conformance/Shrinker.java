package io.pigonspark.conformance;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a case down while the engines still differ on it. A cut that breaks the script fails in Pig, and is undone. */
final class Shrinker {
    private static final Pattern ASSIGNMENT = Pattern.compile("^(\\w+) = ", Pattern.MULTILINE);

    interface Test {
        boolean differs(String source) throws IOException;
    }

    private Shrinker() {}

    static String shrink(String source, Test test) throws IOException {
        List<String> lines = new ArrayList<>(storeEarliest(source, test).lines().toList());
        for (int size = 8; size > 0; size /= 2) {
            // From the end, so that a statement goes after those that use it.
            for (int end = lines.size(); end >= size; end -= size) {
                List<String> rest = new ArrayList<>(lines);
                rest.subList(end - size, end).clear();
                if (rest.contains("--- script.pig") && test.differs(String.join("\n", rest) + "\n")) {
                    lines = rest;
                }
            }
        }
        return String.join("\n", lines) + "\n";
    }

    private static String storeEarliest(String source, Test test) throws IOException {
        String unused = source.replaceAll("(?m)^(STORE|DESCRIBE|order:) .*\n", "");
        int scriptEnd = unused.indexOf("\n--- ") + 1;
        for (String alias : ASSIGNMENT
                .matcher(source)
                .results()
                .map(found -> found.group(1))
                .toList()) {
            String earlier =
                    unused.substring(0, scriptEnd) + "STORE " + alias + " INTO 'out';\n" + unused.substring(scriptEnd);
            if (test.differs(earlier)) {
                return earlier;
            }
        }
        return source;
    }
}

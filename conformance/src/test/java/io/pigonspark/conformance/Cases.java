package io.pigonspark.conformance;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs the cases with more of Pig's options, which are its arguments, on whichever Spark the JVM's properties name.
 * {@code -Devery=N} takes one case in N, and {@code -Dexcept} names files of cases to leave out.
 */
public final class Cases {
    private Cases() {}

    public static void main(String[] flags) throws IOException {
        Set<String> leftOut = new HashSet<>();
        for (String list : System.getProperty("except").split(",", -1)) {
            leftOut.addAll(Product.listedIn("conformance/" + list));
        }
        List<Case> cases = Case.picked().stream()
                .filter(scenario -> !leftOut.contains(scenario.name()))
                .toList();
        int tried = 0;
        int failed = 0;
        for (int i = 0; i < cases.size(); i += Integer.getInteger("every", 1), tried++) {
            try {
                cases.get(i).check(flags);
            } catch (AssertionError e) {
                failed++;
                System.out.println(
                        "FAILED " + cases.get(i).name() + ": " + e.getMessage().replace("\n", "\\n"));
            }
        }
        System.out.println((tried - failed) + " of " + tried + " cases");
        System.exit(failed == 0 ? 0 : 1);
    }
}

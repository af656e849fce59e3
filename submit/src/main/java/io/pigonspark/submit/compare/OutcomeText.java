package io.pigonspark.submit.compare;

import io.pigonspark.parser.source.Secrets;
import io.pigonspark.spark.compare.Outcome;
import io.pigonspark.spark.compare.Tolerance;
import io.pigonspark.spark.findings.Diagnosis;
import java.util.ArrayList;
import java.util.List;

/** A comparison, for a terminal. */
public final class OutcomeText {
    private OutcomeText() {}

    public static List<String> of(Outcome outcome, Tolerance tolerance) {
        List<String> lines = new ArrayList<>(List.of(side("left: ", outcome.left()), side("right:", outcome.right())));
        lines.addAll(details(outcome, tolerance, "the left", "the right"));
        return lines;
    }

    static List<String> details(Outcome outcome, Tolerance tolerance, String left, String right) {
        List<String> lines = new ArrayList<>();
        if (outcome.withinTolerance() > 0) {
            lines.add(Diagnosis.count(outcome.withinTolerance(), "row") + " equal only within the tolerance ("
                    + tolerance + ")");
        }
        for (Outcome.Difference difference : outcome.differences()) {
            lines.add(Diagnosis.count(difference.rows(), "row") + " "
                    + difference.label().replace("the left", left).replace("the right", right));
            // A control character in the data must not steer the terminal.
            difference.samples().forEach(sample -> lines.add("    " + sample.replaceAll("[\\p{Cc}&&[^\t]]", "\uFFFD")));
        }
        return lines;
    }

    private static String side(String label, Outcome.Side side) {
        return label + " " + Secrets.masked(side.location()) + ": " + Diagnosis.count(side.rows(), "row")
                + (side.rows() == 0 ? "" : " of " + side.format());
    }
}

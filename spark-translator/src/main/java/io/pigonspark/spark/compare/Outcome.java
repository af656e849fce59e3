package io.pigonspark.spark.compare;

import java.util.List;

/**
 * What a comparison has found.
 *
 * @param withinTolerance how many rows of the left have a partner only by the tolerance
 */
public record Outcome(Side left, Side right, long withinTolerance, List<Difference> differences) {
    public record Side(String location, String format, long rows) {}

    public record Difference(String label, long rows, List<String> samples) {}

    public boolean isEqual() {
        return differences.isEmpty();
    }

    public boolean isEmpty() {
        return left.rows == 0 && right.rows == 0;
    }
}

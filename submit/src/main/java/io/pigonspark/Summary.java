package io.pigonspark;
import io.pigonspark.spark.bridge.DriverHost;
import java.util.Map;
import java.util.List;

/**
 * What the STOREs of some statements have done.
 *
 * @param stored the outputs that are whole, in the order of their statements
 * @param read the number of records that came from each location, as a LOAD writes it
 */
public record Summary(List<Stored> stored, Map<String, Long> read) {
    /**
     * One output.
     *
     * @param alias the relation that was stored
     * @param location the place, as the STORE writes it
     * @param records the number of rows
     */
    public record Stored(String alias, String location, long records) {}

    /** @hidden */
    public static Summary of(DriverHost.Outcome outcome) {
        return new Summary(
                outcome.outputs().stream()
                        .filter(output -> output.error() == null)
                        .map(output -> new Stored(output.alias(), output.location(), output.records()))
                        .toList(),
                Map.copyOf(outcome.inputs()));
    }
}

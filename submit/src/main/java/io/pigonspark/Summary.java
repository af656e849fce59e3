package io.pigonspark;

import java.util.List;
import java.util.Map;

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
}

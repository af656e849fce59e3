package io.pigonspark.spark.compare;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What counts as a difference.
 *
 * @param delimiter of text, or null for the first usual one that the rows have
 * @param key the columns that identify a row, by name or by position
 * @param byFolder whether the folder that holds a row counts, as with MultiStorage
 * @param json whether text holds one JSON value to a line
 */
public record Rules(
        @Nullable Character delimiter,
        List<String> key,
        Tolerance tolerance,
        Set<Order> orders,
        boolean byFolder,
        boolean json,
        int samples)
        implements Serializable {
    /** What is ignored unless it is asked for. */
    public enum Order {
        ROWS,
        /** Of the members of bags and the entries of maps. */
        MEMBERS,
        /** Which part file holds a row. */
        PARTS
    }

    public Rules {
        key = List.copyOf(key);
        orders = Set.copyOf(orders);
    }

    boolean counts(Order order) {
        return orders.contains(order);
    }
}

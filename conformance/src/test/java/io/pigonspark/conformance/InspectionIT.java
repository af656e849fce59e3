package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** EXPLAIN and ILLUSTRATE. */
class InspectionIT {
    /** Of 5,000 sales, a single one passes both the filter and the join. */
    private static String shown(String command) throws IOException {
        String sales = IntStream.range(0, 5000)
                .mapToObj(i -> i + "\t" + i * 2 + "\tunread\n")
                .collect(Collectors.joining());
        Product.files("sales.txt", sales, "shops.txt", "3\tOslo\n4321\tRome\n9999\tLima\n", "s.pig", """
                sales = LOAD 'sales.txt' AS (shop:int, amount:int, note:chararray);
                shops = LOAD 'shops.txt' AS (id:int, city:chararray);
                large = FILTER sales BY amount > 8000;
                placed = JOIN large BY shop, shops BY id;
                cities = GROUP placed BY city;
                totals = FOREACH cities GENERATE group, SUM(placed.amount) AS total;
                """ + command);
        Product.Run run = Product.run("-x", "local", "s.pig");
        assertEquals(0, run.exit(), run.err());
        return run.out();
    }

    @Test
    void explainShowsBothPlansByAlias() throws IOException {
        String[] plans = shown("EXPLAIN totals;").split("== Spark plan", -1);
        assertTrue(plans[0].contains("large (line 3): filter"), plans[0]);
        assertTrue(plans[0].contains("placed (line 4): join"), plans[0]);
        assertTrue(plans[1].contains("then combine by [shop"), "the sum is combined before the join");
        assertFalse(plans[1].contains("note"), "an unused column is not read");
    }

    @Test
    void illustrateFindsRowsThatReachTheLastStep() throws IOException {
        String shown = shown("ILLUSTRATE totals;");
        assertTrue(shown.contains("large: {shop: int,amount: int,note: chararray}\n    (4321,8642,unread)\n"), shown);
        assertTrue(shown.contains("    (4321,8642,unread,4321,Rome)\n"), shown);
        assertTrue(shown.contains("totals: {group: chararray,total: long}\n    (Rome,8642)\n"), shown);
        assertTrue(shown.lines().count() < 40, shown);
    }
}

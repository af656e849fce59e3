package io.pigonspark.spark.compare;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class PairingTest {
    private static final RowSyntax SYNTAX = new RowSyntax('\t', true);
    private static final Tolerance TOLERANCE = new Tolerance(0, 1.1);

    /** Numbers so crowded that a row has several partners, of which only some leave the others theirs. */
    @Property(seed = "7", tries = 300)
    void leavesAsFewRowsAsAnyPairingCan(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<List<Value>> rows =
                () -> Stream.generate(() -> SYNTAX.parse(random.nextInt(5) + ".5\t" + random.nextInt(4) + ".5"))
                        .limit(1 + random.nextInt(5))
                        .toList();
        List<Value> left = rows.get();
        List<Value> right = rows.get();
        assertEquals(
                left.size() + right.size() - 2 * mostPairs(left, right),
                Pairing.unpaired(Pairing.entries(left, right), TOLERANCE).size());
    }

    private static int mostPairs(List<Value> left, List<Value> right) {
        if (left.isEmpty()) {
            return 0;
        }
        List<Value> rest = left.subList(1, left.size());
        int most = mostPairs(rest, right);
        for (int i = 0; i < right.size(); i++) {
            if (left.get(0).isCloseTo(right.get(i), TOLERANCE)) {
                List<Value> others = new ArrayList<>(right);
                others.remove(i);
                most = Math.max(most, 1 + mostPairs(rest, others));
            }
        }
        return most;
    }

    @Property(seed = "7")
    void sortingMembersLosesNoCharacter(
            @ForAll @Chars({'(', ')', '{', '}', '[', ']', ',', '#', 'a', '\t'}) @StringLength(max = 14) String row) {
        for (RowSyntax syntax : List.of(SYNTAX, new RowSyntax(',', true))) {
            assertArrayEquals(
                    row.chars().sorted().toArray(),
                    syntax.canonical(row).chars().sorted().toArray());
        }
    }
}

package io.pigonspark.spark.format.multi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.pigonspark.spark.value.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BucketsTest {
    @Property(seed = "1", tries = 200)
    void eachKeyKeepsItsBytesInOrderHoweverOftenTheySpill(
            @ForAll List<Integer> numbers, @ForAll @IntRange(max = 100) int memoryBytes) throws IOException {
        Map<String, String> expected = new HashMap<>();
        Map<String, String> copied = new HashMap<>();
        try (Buckets buckets = new Buckets(memoryBytes)) {
            ByteSink line = new ByteSink();
            for (int number : numbers) {
                String key = "k" + number % 4;
                line.add(number + "\n");
                buckets.move(line, key);
                expected.merge(key, number + "\n", String::concat);
            }
            for (String key : buckets.keys()) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                buckets.copy(key, out);
                copied.put(key, out.toString(UTF_8));
            }
        }
        assertEquals(expected, copied);
    }
}

package io.pigonspark.spark.rows;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each operator is held against plain Java, with room for all rows and with so little that it spills many times. */
class RowsTest {
    private static final List<DataType> TYPES = List.of(
            DataTypes.StringType,
            DataTypes.LongType,
            DataTypes.DoubleType,
            DataTypes.IntegerType,
            DataTypes.StringType);
    private static final int WIDTH = TYPES.size();
    private static final long[] LONGS = {Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, 1, Long.MAX_VALUE};
    private static final double[] DOUBLES = {Double.NEGATIVE_INFINITY, -1.5, 0.0, Double.MIN_VALUE, 2.5, Double.NaN};
    private static JavaSparkContext spark;

    @BeforeAll
    static void startSpark() {
        spark = new JavaSparkContext(new SparkConf()
                .setMaster("local")
                .setAppName("rows")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "localhost")
                .set("spark.driver.bindAddress", "127.0.0.1"));
    }

    @AfterAll
    static void stopSpark() {
        spark.stop();
    }

    /** Texts share long beginnings, and hold zeros and high bytes. */
    private static UTF8String text(SplittableRandom random) {
        byte[] bytes = new byte[random.nextInt(2000) == 0 ? 300_000 : random.nextInt(24)];
        for (int change = 0; change < 2 && bytes.length > 0; change++) {
            bytes[random.nextInt(bytes.length)] = (byte) (random.nextInt(3) * 127);
        }
        return UTF8String.fromBytes(bytes);
    }

    private static List<UnsafeRow> rows(int count) {
        SplittableRandom random = new SplittableRandom(count);
        Function<InternalRow, UnsafeRow> inBytes =
                SparkInternals.inBytes(SparkTypes.struct(TYPES)).open();
        List<UnsafeRow> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Object[] values = {
                text(random),
                LONGS[random.nextInt(LONGS.length)],
                DOUBLES[random.nextInt(DOUBLES.length)],
                random.nextInt(-3, 3),
                text(random)
            };
            values[random.nextInt(WIDTH)] = null;
            rows.add(inBytes.apply(Values.row(values)).copy());
        }
        return rows;
    }

    private static List<UnsafeRow> copies(Iterator<UnsafeRow> rows) {
        List<UnsafeRow> copies = new ArrayList<>();
        rows.forEachRemaining(row -> copies.add(row.copy()));
        return copies;
    }

    private static Object value(UnsafeRow row, int column) {
        return Values.get(row, column, TYPES.get(column));
    }

    private static List<Object> key(UnsafeRow row) {
        return Arrays.asList(value(row, 0), value(row, 3));
    }

    private static Comparator<UnsafeRow> plainOrder(RowOrder.Key key) {
        Comparator<UnsafeRow> ascending =
                Comparator.comparing(row -> value(row, key.column()), Comparator.nullsFirst(Values.order(key.type())));
        return key.ascending() ? ascending : ascending.reversed();
    }

    private static RowOrder.Key by(int column, boolean ascending) {
        return new RowOrder.Key(column, TYPES.get(column), ascending);
    }

    @ParameterizedTest
    @CsvSource({"0, 1000000000", "20, 1000000000", "30000, 1000000000", "30001, 200000", "5000, 3000"})
    void sortsStablyByAnyKeys(int count, long memory) {
        List<UnsafeRow> rows = rows(count);
        for (List<RowOrder.Key> keys : List.of(
                List.of(by(0, true)),
                List.of(by(1, false), by(0, false)),
                List.of(by(3, true), by(2, false), by(1, true)))) {
            Comparator<UnsafeRow> plain = keys.stream()
                    .map(RowsTest::plainOrder)
                    .reduce(Comparator::thenComparing)
                    .orElseThrow();
            RowSorter sorter = new RowSorter(WIDTH, RowOrder.of(keys), new MemoryShare(memory));
            assertEquals(
                    rows.stream().sorted(plain).toList(),
                    copies(sorter.addAll(rows.iterator()).sorted()));
        }
    }

    @ParameterizedTest
    @CsvSource({"30000, 1000000000", "30001, 200000"})
    void groupingBringsEachKeysRowsTogetherInTheirOrder(int count, long memory) {
        List<UnsafeRow> rows = rows(count);
        RowSorter sorter =
                new RowSorter(WIDTH, RowOrder.grouping(List.of(by(0, true), by(3, true))), new MemoryShare(memory));
        List<UnsafeRow> sorted = copies(sorter.addAll(rows.iterator()).sorted());
        Map<List<Object>, List<UnsafeRow>> groups = rows.stream().collect(Collectors.groupingBy(RowsTest::key));
        assertEquals(
                sorted.stream()
                        .map(RowsTest::key)
                        .distinct()
                        .flatMap(key -> groups.get(key).stream())
                        .toList(),
                sorted);
        assertEquals(count, sorted.size());
    }

    @ParameterizedTest
    @CsvSource({"0, 1000000000", "30000, 1000000000", "30001, 200000"})
    void combinesToOneRowForEachKey(int count, long memory) {
        List<UnsafeRow> rows = rows(count);
        Combiner combiner = new Combiner(
                TYPES,
                List.of(by(0, true), by(3, true)),
                List.of(1),
                List.of(new Combiner.Extreme(by(2, true), List.of(2)), new Combiner.Extreme(by(4, false), List.of(4))));
        Map<List<Object>, List<Object>> expected = new HashMap<>();
        rows.stream()
                .collect(Collectors.groupingBy(RowsTest::key))
                .forEach((key, group) -> expected.put(
                        key,
                        Arrays.asList(
                                present(group, 1)
                                        .reduce((a, b) -> (Long) a + (Long) b)
                                        .orElse(null),
                                present(group, 2)
                                        .min(Values.order(DataTypes.DoubleType))
                                        .orElse(null),
                                present(group, 4)
                                        .max(Values.order(DataTypes.StringType))
                                        .orElse(null))));
        assertEquals(
                expected,
                copies(combiner.wholly(rows.iterator(), () -> new MemoryShare(memory))).stream()
                        .collect(Collectors.toMap(
                                RowsTest::key, row -> Arrays.asList(value(row, 1), value(row, 2), value(row, 4)))));
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, 1000000000",
        "true, false, 1000000000",
        "false, true, 1000000000",
        "true, true, 1000000000",
        "false, false, 20000",
        "true, true, 20000"
    })
    void joinsAsNestedLoopsDo(boolean keepsLeft, boolean keepsRight, long memory) {
        List<UnsafeRow> left = rows(1500);
        List<UnsafeRow> right = rows(1400);
        InternalRow nulls = new GenericInternalRow(WIDTH);
        BiPredicate<UnsafeRow, UnsafeRow> matches = (a, b) -> !a.isNullAt(0)
                && !a.isNullAt(1)
                && value(a, 0).equals(value(b, 0))
                && value(a, 1).equals(value(b, 1));
        List<InternalRow> expected = new ArrayList<>();
        left.forEach(
                a -> right.stream().filter(b -> matches.test(a, b)).forEach(b -> expected.add(new JoinedRow(a, b))));
        left.stream()
                .filter(a -> keepsLeft && right.stream().noneMatch(b -> matches.test(a, b)))
                .forEach(a -> expected.add(new JoinedRow(a, nulls)));
        right.stream()
                .filter(b -> keepsRight && left.stream().noneMatch(a -> matches.test(a, b)))
                .forEach(b -> expected.add(new JoinedRow(nulls, b)));
        HashJoin join = new HashJoin(
                TYPES.subList(0, 2), new HashJoin.Side(WIDTH, keepsLeft), new HashJoin.Side(WIDTH, keepsRight), true);
        assertEquals(
                counted(expected.iterator()),
                counted(join.join(left.iterator(), right.iterator(), new MemoryShare(memory))));
    }

    private static Map<UnsafeRow, Integer> counted(Iterator<InternalRow> pairs) {
        Function<InternalRow, UnsafeRow> inBytes = SparkInternals.inBytes(SparkTypes.struct(
                        Stream.of(TYPES, TYPES).flatMap(List::stream).toList()))
                .open();
        Map<UnsafeRow, Integer> counts = new HashMap<>();
        pairs.forEachRemaining(pair -> counts.merge(inBytes.apply(pair).copy(), 1, Integer::sum));
        return counts;
    }

    private static Stream<Object> present(List<UnsafeRow> rows, int column) {
        return rows.stream().map(row -> value(row, column)).filter(Objects::nonNull);
    }

    @Test
    void combiningInPartLosesNoRowWhereItGivesUp() {
        List<DataType> types = List.of(DataTypes.LongType, DataTypes.LongType);
        Function<InternalRow, UnsafeRow> inBytes =
                SparkInternals.inBytes(SparkTypes.struct(types)).open();
        int unique = 200_000;
        int count = 3_000_000;
        Iterator<UnsafeRow> combined = new Combiner(types, RowOrder.leading(types.subList(0, 1)), List.of(1), List.of())
                .partly(IntStream.range(0, count)
                        .mapToObj(i -> inBytes.apply(Values.row(i < unique ? (long) i : 0L, 1L)))
                        .iterator());
        long total = 0;
        int given = 0;
        for (; combined.hasNext(); given++) {
            total += combined.next().getLong(1);
        }
        assertEquals(count, total);
        assertTrue(given > 2 * unique && given < count / 2, "it gives up for a while, and tries again: " + given);
    }
}

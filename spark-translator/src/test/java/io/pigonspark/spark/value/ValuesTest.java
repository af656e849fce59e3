package io.pigonspark.spark.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.pigonspark.planner.types.Kind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class ValuesTest {
    @Provide
    Arbitrary<String> decimals() {
        Arbitrary<String> digits =
                Arbitraries.strings().numeric().ofMinLength(1).ofMaxLength(10);
        return Combinators.combine(Arbitraries.of("", "-"), digits, digits)
                .as((sign, whole, fraction) -> sign + whole + "." + fraction);
    }

    @Property(seed = "1", tries = 20_000)
    void decimalsAreReadAsJavaReadsThem(@ForAll("decimals") String text) {
        assertEquals(Double.valueOf(text), LoadedNumbers.toDouble(UTF8String.fromString(text)));
        assertEquals(Float.valueOf(text), LoadedNumbers.toFloat(UTF8String.fromString(text)));
    }

    @Property(seed = "1")
    void longsSurviveWritingAndReading(@ForAll long value) {
        ByteSink out = new ByteSink();
        out.addDecimal(value);
        assertEquals(Long.toString(value), new String(out.toArray(), UTF_8));
        assertEquals(value, LoadedNumbers.toLong(UTF8String.fromBytes(out.toArray())));
    }

    @Test
    void doublesAreWrittenAsJavaWritesThem() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 500_000; i++) {
            double value = random.nextLong(1L << random.nextInt(1, 40)) / Math.pow(10, random.nextInt(6));
            ByteSink out = new ByteSink();
            out.addDecimal(value);
            assertEquals(Double.toString(value), new String(out.toArray(), UTF_8));
        }
    }

    @Property(seed = "1")
    void keysOfBigDecimalsSortAsTheNumbersDo(@ForAll BigDecimal a, @ForAll BigDecimal b, @ForAll byte shift) {
        BigDecimal other = b.scaleByPowerOfTen(shift % 3);
        assertEquals(a.compareTo(other), order(Tagged.of(a), Tagged.of(other)));
        assertEquals(0, order(Tagged.of(a), Tagged.of(a.setScale(a.scale() + 2))));
    }

    @Property(seed = "1")
    void keysOfTuplesSortByTheirFirstDifference(
            @ForAll("shortTexts") String a, @ForAll("shortTexts") String b, @ForAll double x, @ForAll double y) {
        int expected = a.equals(b) ? Double.compare(x + 0.0, y + 0.0) : Integer.signum(a.compareTo(b));
        assertEquals(expected, order(pair(a, x), pair(b, y)));
    }

    @Provide
    Arbitrary<String> shortTexts() {
        return Arbitraries.strings().withChars("\0\1a\u00e9").ofMaxLength(3);
    }

    private static byte[] pair(String text, double number) {
        return Tagged.wrap(
                Kind.TUPLE,
                Values.array(List.of(
                        Tagged.wrap(Kind.CHARARRAY, UTF8String.fromString(text)), Tagged.wrap(Kind.DOUBLE, number))));
    }

    private static int order(byte[] a, byte[] b) {
        return Integer.signum(Arrays.compareUnsigned(KeyEncoder.encode(a), KeyEncoder.encode(b)));
    }
}

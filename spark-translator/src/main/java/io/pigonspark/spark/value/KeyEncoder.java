package io.pigonspark.spark.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pigonspark.planner.types.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes any value as bytes that are equal, and ordered, exactly as the values are as keys. */
public final class KeyEncoder {

    private KeyEncoder() {}

    public static byte[] encode(byte @Nullable [] tagged) {
        ByteSink out = new ByteSink();
        write(tagged, out);
        return out.toArray();
    }

    /** A long that sorts as the double does under {@link Double#compare}. The mapping is its own inverse on bits. */
    public static long sortableBits(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** As keys, -0.0 is 0.0 and all NaNs are one. */
    public static double normalize(double value) {
        return Double.isNaN(value) ? Double.NaN : value + 0.0;
    }

    private static void write(byte @Nullable [] tagged, ByteSink out) {
        if (tagged == null) {
            out.add(0);
            return;
        }
        Kind kind = Tagged.kind(tagged);
        out.add(kind.code());
        switch (kind) {
            case BOOLEAN -> out.add(tagged[1]);
            case INT, LONG -> writeSigned(((Number) Tagged.unwrap(tagged)).longValue(), out);
            case FLOAT, DOUBLE ->
                writeSigned(
                        sortableBits(
                                Double.doubleToLongBits(normalize(((Number) Tagged.unwrap(tagged)).doubleValue()))),
                        out);
            case DATETIME -> writeSigned(Tagged.instant(tagged), out);
            case BYTEARRAY, CHARARRAY -> writeText(tagged, out);
            case BIGINTEGER, BIGDECIMAL ->
                writeDecimal(Tagged.bigDecimal(tagged).stripTrailingZeros(), out);
            case TUPLE, BAG, MAP -> writeMembers(kind, Tagged.parts(tagged), out);
        }
    }

    private static void writeSigned(long value, ByteSink out) {
        out.addBits(value ^ Long.MIN_VALUE, Long.BYTES);
    }

    /** Two zeros end the text, and sort before the escape of a zero inside it. */
    private static void writeText(byte[] tagged, ByteSink out) {
        for (int i = 1; i < tagged.length; i++) {
            out.add(tagged[i]);
            if (tagged[i] == 0) {
                out.add(1);
            }
        }
        out.addBits(0, 2);
    }

    private static void writeDecimal(BigDecimal value, ByteSink out) {
        out.add(1 + value.signum());
        int flip = value.signum() < 0 ? -1 : 0;
        writeSigned(((long) value.precision() - value.scale()) ^ flip, out);
        for (byte digit : value.unscaledValue().abs().toString().getBytes(ISO_8859_1)) {
            out.add(digit ^ flip);
        }
        out.add(flip);
    }

    /** The size counts first. The order of a bag's tuples and of a map's entries does not count. */
    private static void writeMembers(Kind kind, List<byte[]> parts, ByteSink out) {
        out.addBits(parts.size(), Integer.BYTES);
        if (kind == Kind.TUPLE) {
            parts.forEach(part -> write(part, out));
            return;
        }
        List<byte[]> members = new ArrayList<>();
        ByteSink member = new ByteSink();
        for (int i = 0; i < parts.size(); i++) {
            write(parts.get(i), member);
            if (kind == Kind.BAG || i % 2 == 1) {
                members.add(member.toArray());
                member.clear();
            }
        }
        members.sort(Arrays::compareUnsigned);
        members.forEach(out::add);
    }
}

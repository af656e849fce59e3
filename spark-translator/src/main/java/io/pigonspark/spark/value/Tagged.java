package io.pigonspark.spark.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;
import org.jspecify.annotations.Nullable;

/**
 * Values that carry their own type: a tag, then a payload. Dynamic values are held so, and so are datetimes and big
 * numbers, which no type of Spark's holds exactly. Nothing in this form is ever stored.
 */
public final class Tagged {
    private static final Kind[] KINDS = Kind.values();
    private static final TupleType TUPLE = TupleType.open(Untyped.DYNAMIC);
    private static final BagType BAG = new BagType(TUPLE.schema());
    private static final MapType MAP = new MapType(Untyped.DYNAMIC);

    /** Nearly all datetimes of a job have one zone, which is slow to find by its name. */
    private static volatile KnownZone lastZone = new KnownZone(DateTimeZone.UTC);

    private static final class KnownZone {
        final byte[] id;
        final ISOChronology chronology;

        KnownZone(DateTimeZone zone) {
            id = zone.getID().getBytes(ISO_8859_1);
            chronology = ISOChronology.getInstance(zone);
        }
    }

    private Tagged() {}

    public static Kind kind(byte[] tagged) {
        return KINDS[tagged[0]];
    }

    /** The type in which {@link #wrap} takes, and {@link #unwrap} gives, the values of a kind. */
    public static Type typeOf(Kind kind) {
        return kind.isComplex()
                ? kind == Kind.TUPLE ? TUPLE : kind == Kind.BAG ? BAG : MAP
                : kind == Kind.BYTEARRAY ? Untyped.TEXT : ScalarType.of(kind);
    }

    public static byte[] wrap(Kind kind, Object value) {
        return switch (kind) {
            case BOOLEAN -> start(kind, 1).put((byte) ((Boolean) value ? 1 : 0)).array();
            case INT -> start(kind, Integer.BYTES).putInt((Integer) value).array();
            case LONG -> start(kind, Long.BYTES).putLong((Long) value).array();
            case FLOAT -> start(kind, Float.BYTES).putFloat((Float) value).array();
            case DOUBLE -> start(kind, Double.BYTES).putDouble((Double) value).array();
            case BIGINTEGER, BIGDECIMAL, DATETIME -> (byte[]) value;
            case BYTEARRAY, CHARARRAY ->
                start(kind, ((UTF8String) value).numBytes())
                        .put(((UTF8String) value).getBytes())
                        .array();
            case TUPLE, BAG, MAP -> join(kind, (ArrayData) value);
        };
    }

    public static Object unwrap(byte[] tagged) {
        return switch (kind(tagged)) {
            case BOOLEAN -> tagged[1] != 0;
            case INT -> ByteBuffer.wrap(tagged).getInt(1);
            case LONG -> ByteBuffer.wrap(tagged).getLong(1);
            case FLOAT -> ByteBuffer.wrap(tagged).getFloat(1);
            case DOUBLE -> ByteBuffer.wrap(tagged).getDouble(1);
            case BIGINTEGER, BIGDECIMAL, DATETIME -> tagged;
            case BYTEARRAY, CHARARRAY -> UTF8String.fromBytes(tagged, 1, tagged.length - 1);
            case TUPLE -> Values.array(parts(tagged));
            case BAG ->
                Values.array(parts(tagged).stream()
                        .map(tuple -> Values.row(unwrap(tuple)))
                        .toList());
            case MAP -> {
                List<byte[]> parts = parts(tagged);
                yield Values.array(IntStream.range(0, parts.size() / 2)
                        .mapToObj(i -> Values.row(
                                parts.get(2 * i) == null ? null : unwrap(parts.get(2 * i)), parts.get(2 * i + 1)))
                        .toList());
            }
        };
    }

    /** A tuple's values, a bag's tuples, or a map's keys and values in turn. Each is tagged, or null. */
    public static List<byte[]> parts(byte[] tagged) {
        List<byte[]> parts = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(tagged, 1, tagged.length - 1); in.hasRemaining(); ) {
            byte[] part = new byte[in.getInt()];
            in.get(part);
            parts.add(part.length == 0 ? null : part);
        }
        return parts;
    }

    /** The inverse of {@link #parts}. */
    public static byte[] ofParts(Kind kind, List<byte[]> parts) {
        ByteSink out = new ByteSink();
        out.add(tag(kind));
        parts.forEach(part -> addPart(part, out));
        return out.toArray();
    }

    private static byte[] join(Kind kind, ArrayData members) {
        ByteSink out = new ByteSink();
        out.add(tag(kind));
        for (int i = 0; i < members.numElements(); i++) {
            if (kind == Kind.TUPLE) {
                addPart(members.isNullAt(i) ? null : members.getBinary(i), out);
            } else if (kind == Kind.BAG) {
                addPart(join(Kind.TUPLE, members.getStruct(i, 1).getArray(0)), out);
            } else {
                InternalRow entry = members.getStruct(i, 2);
                addPart(entry.isNullAt(0) ? null : wrap(Kind.CHARARRAY, entry.getUTF8String(0)), out);
                addPart(entry.isNullAt(1) ? null : entry.getBinary(1), out);
            }
        }
        return out.toArray();
    }

    private static void addPart(byte @Nullable [] part, ByteSink out) {
        out.addBits(part == null ? 0 : part.length, Integer.BYTES);
        if (part != null) {
            out.add(part);
        }
    }

    public static byte[] of(BigInteger value) {
        byte[] digits = value.toByteArray();
        return start(Kind.BIGINTEGER, digits.length).put(digits).array();
    }

    public static byte[] of(BigDecimal value) {
        byte[] digits = value.unscaledValue().toByteArray();
        return start(Kind.BIGDECIMAL, Integer.BYTES + digits.length)
                .putInt(value.scale())
                .put(digits)
                .array();
    }

    public static byte[] of(DateTime value) {
        byte[] zone = value.getZone().getID().getBytes(ISO_8859_1);
        return start(Kind.DATETIME, Long.BYTES + zone.length)
                .putLong(value.getMillis())
                .put(zone)
                .array();
    }

    public static BigInteger bigInteger(byte[] tagged) {
        return new BigInteger(tagged, 1, tagged.length - 1);
    }

    public static BigDecimal bigDecimal(byte[] tagged) {
        if (kind(tagged) == Kind.BIGINTEGER) {
            return new BigDecimal(bigInteger(tagged));
        }
        int header = 1 + Integer.BYTES;
        return new BigDecimal(
                new BigInteger(tagged, header, tagged.length - header),
                ByteBuffer.wrap(tagged).getInt(1));
    }

    public static long instant(byte[] dateTime) {
        return ByteBuffer.wrap(dateTime).getLong(1);
    }

    public static DateTime dateTime(byte[] tagged) {
        int header = 1 + Long.BYTES;
        KnownZone known = lastZone;
        if (!Arrays.equals(known.id, 0, known.id.length, tagged, header, tagged.length)) {
            known = new KnownZone(DateTimeZone.forID(new String(tagged, header, tagged.length - header, ISO_8859_1)));
            lastZone = known;
        }
        return new DateTime(instant(tagged), known.chronology);
    }

    private static ByteBuffer start(Kind kind, int payload) {
        return ByteBuffer.allocate(1 + payload).put(tag(kind));
    }

    @SuppressWarnings("EnumOrdinal") // Tags never outlive the run that made them.
    private static byte tag(Kind kind) {
        return (byte) kind.ordinal();
    }
}

package io.pigonspark.spark.format.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.Tagged;
import java.io.DataInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** BinStorage's encoding of values, to and from tagged ones. */
final class BinaryValues {
    /** Each record begins with these bytes, the last of which is the code of its tuple. */
    static final int RECORD_MARK = 0x01020300 | 110;

    private static final int NULL = 1;
    private static final int LONG_CHARARRAY = 60;
    private static final int LONGEST_SHORT_TEXT = 65_534;
    private static final int MILLIS_PER_MINUTE = 60_000;

    private BinaryValues() {}

    static void writeRecord(ByteSink out, byte[] tuple) {
        out.addBits(RECORD_MARK >>> Byte.SIZE, 3);
        write(out, tuple);
    }

    private static void write(ByteSink out, byte @Nullable [] tagged) {
        if (tagged == null) {
            out.add(NULL);
            return;
        }
        Kind kind = Tagged.kind(tagged);
        boolean longText = kind == Kind.CHARARRAY && tagged.length - 1 > LONGEST_SHORT_TEXT;
        out.add(longText ? LONG_CHARARRAY : kind.code());
        switch (kind) {
            // A tagged value has these as Java writes them.
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> out.add(tagged, 1, tagged.length - 1);
            case BIGINTEGER -> writeSized(out, Tagged.bigInteger(tagged).toByteArray());
            case BIGDECIMAL ->
                writeSized(out, Tagged.bigDecimal(tagged).toString().getBytes(UTF_8));
            case DATETIME -> {
                DateTime time = Tagged.dateTime(tagged);
                out.addBits(time.getMillis(), Long.BYTES);
                out.addBits(time.getZone().getOffset(time) / MILLIS_PER_MINUTE, Short.BYTES);
            }
            case BYTEARRAY, CHARARRAY -> {
                if (kind == Kind.CHARARRAY && !longText) {
                    out.addBits(tagged.length - 1, Short.BYTES);
                } else {
                    out.addBits(tagged.length - 1, Integer.BYTES);
                }
                out.add(tagged, 1, tagged.length - 1);
            }
            case TUPLE, BAG, MAP -> {
                List<byte[]> parts = Tagged.parts(tagged);
                if (kind == Kind.BAG) {
                    out.addBits(parts.size(), Long.BYTES);
                } else {
                    out.addBits(kind == Kind.MAP ? parts.size() / 2 : parts.size(), Integer.BYTES);
                }
                for (byte[] part : parts) {
                    write(out, part);
                }
            }
        }
    }

    private static void writeSized(ByteSink out, byte[] bytes) {
        out.addBits(bytes.length, Integer.BYTES);
        out.add(bytes);
    }

    /** The values of a tuple whose code has been read. */
    static List<byte[]> readTuple(DataInputStream in) throws IOException {
        return readAll(in, in.readInt());
    }

    private static List<byte[]> readAll(DataInputStream in, long count) throws IOException {
        List<byte[]> values = new ArrayList<>();
        while (values.size() < count) {
            values.add(read(in));
        }
        return values;
    }

    private static byte @Nullable [] read(DataInputStream in) throws IOException {
        int code = in.readByte();
        if (code == NULL) {
            return null;
        }
        Kind kind = code == LONG_CHARARRAY
                ? Kind.CHARARRAY
                : Kind.withCode(code).orElseThrow(() -> new IOException("no type has the code " + code));
        return switch (kind) {
            case BOOLEAN -> Tagged.wrap(kind, in.readBoolean());
            case INT -> Tagged.wrap(kind, in.readInt());
            case LONG -> Tagged.wrap(kind, in.readLong());
            case FLOAT -> Tagged.wrap(kind, in.readFloat());
            case DOUBLE -> Tagged.wrap(kind, in.readDouble());
            case BIGINTEGER -> Tagged.of(new BigInteger(readBytes(in, in.readInt())));
            case BIGDECIMAL -> Tagged.of(new BigDecimal(new String(readBytes(in, in.readInt()), UTF_8)));
            case DATETIME ->
                Tagged.of(
                        new DateTime(in.readLong(), DateTimeZone.forOffsetMillis(in.readShort() * MILLIS_PER_MINUTE)));
            case BYTEARRAY, CHARARRAY ->
                Tagged.wrap(
                        kind,
                        UTF8String.fromBytes(
                                readBytes(in, code == Kind.CHARARRAY.code() ? in.readUnsignedShort() : in.readInt())));
            case TUPLE -> Tagged.ofParts(kind, readTuple(in));
            case BAG -> Tagged.ofParts(kind, readAll(in, in.readLong()));
            case MAP -> Tagged.ofParts(kind, readAll(in, 2L * in.readInt()));
        };
    }

    private static byte[] readBytes(DataInputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(Math.max(0, length));
        if (bytes.length != length) {
            throw new IOException("the file ends inside a record");
        }
        return bytes;
    }
}

package io.pigonspark.spark.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Writes typed values as Pig stores them in text.
 *
 * @param exact whether both sides are typed. A string is then marked, and its punctuation moved above 255, so that it
 *     cannot be taken for a null, a number or a nested value.
 */
record TypedText(char delimiter, boolean exact) implements Serializable {
    private static final char SHIFT = 0x100;
    private static final char STRING = '\u0202';
    private static final String PUNCTUATION = "(){}[],#";

    /** For a person to read. */
    static String shown(String text) {
        StringBuilder bytes = new StringBuilder();
        text.replace(String.valueOf(RowSyntax.PLACE), ": ")
                .chars()
                .filter(c -> c != STRING)
                .forEach(c -> bytes.append((char) (c % SHIFT)));
        return new String(bytes.toString().getBytes(ISO_8859_1), UTF_8);
    }

    static String bytesOf(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    String ofSpark(InternalRow row, StructType schema) {
        return fields(row, schema).collect(Collectors.joining(String.valueOf(delimiter)));
    }

    private Stream<String> fields(InternalRow row, StructType schema) {
        return IntStream.range(0, schema.size()).mapToObj(i -> ofSpark(row, i, schema.fields()[i].dataType()));
    }

    private String ofSpark(SpecializedGetters holder, int index, DataType type) {
        if (holder.isNullAt(index)) {
            return "";
        }
        Object value = holder.get(index, type);
        if (type instanceof StructType struct) {
            return tuple(fields((InternalRow) value, struct));
        }
        if (type instanceof ArrayType array) {
            ArrayData members = (ArrayData) value;
            return bag(
                    IntStream.range(0, members.numElements()).mapToObj(i -> ofSpark(members, i, array.elementType())));
        }
        if (type instanceof MapType map) {
            MapData entries = (MapData) value;
            return map(IntStream.range(0, entries.numElements())
                    .mapToObj(i -> ofSpark(entries.keyArray(), i, map.keyType()) + "#"
                            + ofSpark(entries.valueArray(), i, map.valueType())));
        }
        if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            return instant(Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS));
        }
        if (value instanceof Decimal decimal) {
            return decimal(decimal.toJavaBigDecimal());
        }
        return type instanceof DateType
                ? LocalDate.ofEpochDay((Integer) value).toString()
                : value instanceof UTF8String text
                        ? string(text.getBytes())
                        : value instanceof byte[] bytes ? string(bytes) : value.toString();
    }

    private static String instant(Instant instant) {
        return instant.toString().replaceFirst("(:\\d\\d)Z", "$1.000Z");
    }

    /** It is exact, and so gets no tolerance. */
    private String decimal(BigDecimal number) {
        return exact
                ? STRING + number.stripTrailingZeros().toPlainString()
                : number.stripTrailingZeros().toPlainString();
    }

    /** A row of Avro's generic objects, or of JSON's maps and lists. */
    String ofRecord(@Nullable Object row) {
        Stream<String> fields = row instanceof GenericRecord record
                ? fields(record)
                : row instanceof Map<?, ?> map ? map.values().stream().map(this::ofObject) : Stream.of(ofObject(row));
        return fields.collect(Collectors.joining(String.valueOf(delimiter)));
    }

    private Stream<String> fields(GenericRecord record) {
        return IntStream.range(0, record.getSchema().getFields().size()).mapToObj(i -> ofObject(record.get(i)));
    }

    private String ofObject(@Nullable Object value) {
        if (value instanceof GenericRecord record) {
            return tuple(fields(record));
        }
        if (value instanceof Collection<?> members) {
            return bag(members.stream().map(this::ofObject));
        }
        if (value instanceof Map<?, ?> entries) {
            return map(entries.entrySet().stream()
                    .map(entry -> ofObject(entry.getKey()) + "#" + ofObject(entry.getValue())));
        }
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return string(bytes);
        }
        return value == null
                ? ""
                : value instanceof GenericFixed fixed
                        ? string(fixed.bytes())
                        : value instanceof Number || value instanceof Boolean
                                ? value.toString()
                                : string(value.toString().getBytes(UTF_8));
    }

    /** A row of BinStorage. */
    String ofTagged(List<byte[]> row) {
        return row.stream().map(this::ofTagged).collect(Collectors.joining(String.valueOf(delimiter)));
    }

    private String ofTagged(byte @Nullable [] value) {
        if (value == null) {
            return "";
        }
        List<byte[]> parts = Tagged.kind(value).isComplex() ? Tagged.parts(value) : List.of();
        return switch (Tagged.kind(value)) {
            case TUPLE -> tuple(parts.stream().map(this::ofTagged));
            case BAG -> bag(parts.stream().map(this::ofTagged));
            case MAP ->
                map(IntStream.range(0, parts.size() / 2)
                        .mapToObj(i -> ofTagged(parts.get(2 * i)) + "#" + ofTagged(parts.get(2 * i + 1))));
            case BYTEARRAY, CHARARRAY -> string(((UTF8String) Tagged.unwrap(value)).getBytes());
            case BIGDECIMAL -> decimal(Tagged.bigDecimal(value));
            default -> TextFormatter.toText(value);
        };
    }

    private static String tuple(Stream<String> fields) {
        return fields.collect(Collectors.joining(",", "(", ")"));
    }

    private static String bag(Stream<String> members) {
        return members.map(member -> member.startsWith("(") ? member : "(" + member + ")")
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String map(Stream<String> entries) {
        return entries.collect(Collectors.joining(",", "[", "]"));
    }

    private String string(byte[] bytes) {
        if (!exact) {
            return new String(bytes, ISO_8859_1);
        }
        char[] text = new char[bytes.length + 1];
        text[0] = STRING;
        for (int i = 0; i < bytes.length; i++) {
            char c = (char) Byte.toUnsignedInt(bytes[i]);
            text[i + 1] = c == delimiter || PUNCTUATION.indexOf(c) >= 0 ? (char) (c + SHIFT) : c;
        }
        return new String(text);
    }
}

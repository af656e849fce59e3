package io.pigonspark.spark.format.avro;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.format.avro.Encoders.Encoder;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Tagged;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The encoders of Pig's simple types. */
final class SimpleEncoders {
    private SimpleEncoders() {}

    /** Empty if Pig writes no value of this kind to this type. */
    static Optional<Encoder> of(Kind kind, Schema schema, boolean widens, boolean inUnion, String field) {
        Kind target = AvroSchemas.kindOf(schema);
        if (kind == target || (kind == Kind.DATETIME && target == Kind.LONG)) {
            return Optional.ofNullable(unchanged(kind, schema, field));
        }
        if (!kind.isNumber() || kind.compareTo(Kind.DOUBLE) > 0) {
            return Optional.empty();
        }
        // Avro cuts any number down to an int, unless it has to choose the branch of a union by the number's type.
        boolean fits = target == Kind.INT
                ? !inUnion
                : widens
                        && (target == Kind.BOOLEAN
                                ? kind == Kind.INT
                                : target.isNumber() && kind.compareTo(target) < 0);
        return fits ? Optional.of(converted(kind, target)) : Optional.empty();
    }

    private static @Nullable Encoder unchanged(Kind kind, Schema schema, String field) {
        return switch (schema.getType()) {
            case BOOLEAN -> (holder, index, out) -> out.writeBoolean(holder.getBoolean(index));
            case INT -> (holder, index, out) -> out.writeInt(holder.getInt(index));
            case LONG ->
                kind == Kind.DATETIME
                        ? (holder, index, out) -> out.writeLong(Tagged.instant(holder.getBinary(index)))
                        : (holder, index, out) -> out.writeLong(holder.getLong(index));
            case FLOAT -> (holder, index, out) -> out.writeFloat(holder.getFloat(index));
            case DOUBLE -> (holder, index, out) -> out.writeDouble(holder.getDouble(index));
            case STRING, BYTES ->
                (holder, index, out) ->
                        out.writeBytes(holder.getUTF8String(index).getBytes());
            case FIXED -> fixed(schema.getFixedSize(), field);
            case ENUM -> symbol(schema, field);
            case NULL, UNION, RECORD, ARRAY, MAP -> null;
        };
    }

    private static Encoder converted(Kind from, Kind to) {
        return (holder, index, out) -> {
            Number number = number(from, holder, index);
            switch (to) {
                case BOOLEAN -> out.writeBoolean(number.intValue() != 0);
                case INT -> out.writeInt(number.intValue());
                case LONG -> out.writeLong(number.longValue());
                case FLOAT -> out.writeFloat(number.floatValue());
                default -> out.writeDouble(number.doubleValue());
            }
        };
    }

    private static Number number(Kind kind, SpecializedGetters holder, int index) {
        return switch (kind) {
            case INT -> holder.getInt(index);
            case LONG -> holder.getLong(index);
            case FLOAT -> holder.getFloat(index);
            default -> holder.getDouble(index);
        };
    }

    private static Encoder fixed(int size, String field) {
        return (holder, index, out) -> {
            UTF8String bytes = holder.getUTF8String(index);
            if (bytes.numBytes() != size) {
                throw new DataError(
                        "AvroStorage cannot write " + DataError.quote(bytes) + " to `" + field
                                + "`, whose size is fixed at " + size,
                        null);
            }
            out.writeFixed(bytes.getBytes());
        };
    }

    private static Encoder symbol(Schema schema, String field) {
        Map<UTF8String, Integer> numbers = new HashMap<>();
        schema.getEnumSymbols().forEach(symbol -> numbers.put(UTF8String.fromString(symbol), numbers.size()));
        return (holder, index, out) -> {
            Integer number = numbers.get(holder.getUTF8String(index));
            if (number == null) {
                throw new DataError(
                        "AvroStorage cannot write " + DataError.quote(holder.getUTF8String(index)) + " to `" + field
                                + "`, which is one of " + schema.getEnumSymbols(),
                        null);
            }
            out.writeEnum(number);
        };
    }
}

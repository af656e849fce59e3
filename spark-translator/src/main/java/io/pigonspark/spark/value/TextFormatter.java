package io.pigonspark.spark.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Writes values straight to bytes, as PigStorage and DUMP print them. */
public final class TextFormatter {
    private final ByteSink out;
    private final boolean decodesBytes;

    /** Writes a value that is not null. */
    private interface Writer {
        void write(SpecializedGetters holder, int index);
    }

    /** DUMP {@code decodesBytes} as UTF-8, where a STORE keeps them as they are. */
    public TextFormatter(ByteSink out, boolean decodesBytes) {
        this.out = out;
        this.decodesBytes = decodesBytes;
    }

    /** The text of a tagged value, as Java code in Pig would see it. */
    public static String toText(byte[] tagged) {
        ByteSink out = new ByteSink();
        new TextFormatter(out, true).writer(Untyped.DYNAMIC).write(Values.row((Object) tagged), 0);
        return new String(out.toArray(), UTF_8);
    }

    /** Writes a row's values with a delimiter between them. A null is nothing. */
    public Consumer<InternalRow> row(Schema schema, byte delimiter) {
        Writer[] writers = schema.valueTypes().stream().map(this::writer).toArray(Writer[]::new);
        RowValues layout = new RowValues(schema);
        RowValues.Visitor write = (holder, index, source, first) -> {
            if (!first) {
                out.add(delimiter);
            }
            if (!holder.isNullAt(index)) {
                writers[source].write(holder, index);
            }
        };
        return row -> layout.forEach(row, write);
    }

    public Consumer<InternalRow> tuple(Schema schema) {
        Consumer<InternalRow> values = row(schema, (byte) ',');
        return row -> {
            out.add('(');
            values.accept(row);
            out.add(')');
        };
    }

    /** Writes the value in a row of one column as its {@code toString} does in Pig, where a map is <code>{k=v}</code>. */
    public Consumer<InternalRow> asJavaPrints(Type type) {
        Writer writer = javaWriter(type);
        return row -> writer.write(row, 0);
    }

    private Writer javaWriter(Type declared) {
        Type type = declared.actual();
        return type instanceof MapType map
                ? map(map, true)
                : type.equals(Untyped.DYNAMIC) ? dynamic(this::javaWriter) : writer(type);
    }

    private Writer writer(Type declared) {
        Type type = declared.actual();
        return switch (type.kind()) {
            case BOOLEAN -> (holder, index) -> out.add(String.valueOf(holder.getBoolean(index)));
            case INT -> (holder, index) -> out.addDecimal((long) holder.getInt(index));
            case LONG -> (holder, index) -> out.addDecimal(holder.getLong(index));
            case FLOAT -> (holder, index) -> out.add(DecimalText.of(holder.getFloat(index)));
            case DOUBLE -> (holder, index) -> out.addDecimal(holder.getDouble(index));
            case BIGINTEGER, BIGDECIMAL, DATETIME ->
                (holder, index) ->
                        out.add(Values.toJava(holder.getBinary(index)).toString());
            case CHARARRAY -> (holder, index) -> out.add(holder.getUTF8String(index));
            case BYTEARRAY ->
                type.equals(Untyped.DYNAMIC)
                        ? dynamic(this::writer)
                        : decodesBytes
                                ? (holder, index) -> out.add(Texts.decode(holder.getUTF8String(index)))
                                : writer(ScalarType.CHARARRAY);
            case TUPLE -> tupleWriter(((TupleType) type).schema());
            case BAG -> bag(((BagType) type).schema());
            case MAP -> map((MapType) type, false);
        };
    }

    private Writer dynamic(Function<Type, Writer> writers) {
        Map<Kind, Writer> byKind = new EnumMap<>(Kind.class);
        return (holder, index) -> {
            byte[] tagged = holder.getBinary(index);
            byKind.computeIfAbsent(Tagged.kind(tagged), kind -> writers.apply(Tagged.typeOf(kind)))
                    .write(Values.row(Tagged.unwrap(tagged)), 0);
        };
    }

    private Writer tupleWriter(Schema schema) {
        Consumer<InternalRow> tuple = tuple(schema);
        int width = schema.columns().size();
        return (holder, index) ->
                tuple.accept(schema.isOpen() ? Values.row(holder.getArray(index)) : holder.getStruct(index, width));
    }

    private Writer bag(Schema schema) {
        Consumer<InternalRow> tuple = tuple(schema);
        int width = schema.columns().size();
        return (holder, index) -> {
            ArrayData bag = holder.getArray(index);
            out.add('{');
            for (int i = 0; i < bag.numElements(); i++) {
                if (i > 0) {
                    out.add(',');
                }
                tuple.accept(bag.getStruct(i, width));
                if (bag instanceof LargeBag) {
                    out.mayDrain();
                }
            }
            out.add('}');
        };
    }

    /** DUMP leaves the values of a map to Java, and so prints a map inside a map as Java does. */
    private Writer map(MapType type, boolean asJava) {
        Writer value = decodesBytes ? javaWriter(type.value()) : writer(type.value());
        return (holder, index) -> {
            out.add(asJava ? '{' : '[');
            int start = out.length();
            for (InternalRow pair : MapBuilder.inHashOrder(holder.getArray(index))) {
                if (out.length() > start) {
                    out.add(asJava ? ", " : ",");
                }
                if (!pair.isNullAt(0)) {
                    out.add(pair.getUTF8String(0));
                } else if (decodesBytes) {
                    out.add("null");
                }
                out.add(asJava ? '=' : '#');
                if (!pair.isNullAt(1)) {
                    value.write(pair, 1);
                } else if (asJava) {
                    out.add("null");
                }
            }
            out.add(asJava ? '}' : ']');
        };
    }
}

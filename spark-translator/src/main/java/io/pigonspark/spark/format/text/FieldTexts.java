package io.pigonspark.spark.format.text;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.ValueFunction;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** The text of single values of a row, for the storers that look at each before they write it. */
public final class FieldTexts {
    private final ByteSink out = new ByteSink();
    private final InternalRow single = new GenericInternalRow(1);
    private final List<DataType> types;
    private final List<Consumer<Object>> writers;

    private FieldTexts(Schema schema, boolean asJava) {
        types = schema.valueTypes().stream().map(SparkTypes::of).toList();
        writers = schema.valueTypes().stream().map(type -> writer(type, asJava)).toList();
    }

    public static FieldTexts asPigStorageWrites(Schema schema) {
        return new FieldTexts(schema, false);
    }

    /** As {@code toString} does in Pig: bytes are decoded, and a map that is not in a tuple is <code>{k=v}</code>. */
    public static FieldTexts asJavaPrints(Schema schema) {
        return new FieldTexts(schema, true);
    }

    /** The text of a value that is not null, given as to a {@link RowValues.Visitor}. */
    public byte[] of(SpecializedGetters holder, int index, int source) {
        out.clear();
        writers.get(source).accept(holder.get(index, types.get(source)));
        return out.toArray();
    }

    private Consumer<Object> writer(Type type, boolean asJava) {
        Consumer<InternalRow> format = new TextFormatter(out, asJava).row(Schema.ofTypes(List.of(type)), (byte) 0);
        Consumer<Object> plain = value -> {
            single.update(0, value);
            format.accept(single);
        };
        if (!asJava || !mayHoldMap(type)) {
            return plain;
        }
        ValueFunction tag = new Conversions(DateTimeZone.UTC).between(type, Untyped.DYNAMIC);
        return value -> {
            byte[] tagged = (byte[]) requireNonNull(tag.apply(value));
            if (Tagged.kind(tagged).isComplex()) {
                out.add(javaText(tagged));
            } else {
                plain.accept(value);
            }
        };
    }

    private static boolean mayHoldMap(Type declared) {
        Type type = declared.actual();
        Schema inner =
                type instanceof TupleType tuple ? tuple.schema() : type instanceof BagType bag ? bag.schema() : null;
        return inner != null
                ? inner.valueTypes().stream().anyMatch(FieldTexts::mayHoldMap)
                : type instanceof MapType || type.equals(Untyped.DYNAMIC);
    }

    private static String javaText(byte[] tagged) {
        Kind kind = Tagged.kind(tagged);
        if (kind == Kind.MAP) {
            return entries(tagged, "=", "null").collect(Collectors.joining(", ", "{", "}"));
        }
        if (!kind.isComplex()) {
            return TextFormatter.toText(tagged);
        }
        return Tagged.parts(tagged).stream()
                .map(FieldTexts::memberText)
                .collect(Collectors.joining(",", kind == Kind.BAG ? "{" : "(", kind == Kind.BAG ? "}" : ")"));
    }

    private static String memberText(byte @Nullable [] tagged) {
        if (tagged == null) {
            return "";
        }
        return Tagged.kind(tagged) == Kind.MAP
                ? entries(tagged, "#", "").collect(Collectors.joining(",", "[", "]"))
                : javaText(tagged);
    }

    private static Stream<String> entries(byte[] map, String link, String nothing) {
        return MapBuilder.inHashOrder((ArrayData) Tagged.unwrap(map)).stream()
                .map(entry ->
                        entry.getUTF8String(0) + link + (entry.isNullAt(1) ? nothing : javaText(entry.getBinary(1))));
    }
}

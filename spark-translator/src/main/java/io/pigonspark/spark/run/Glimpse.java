package io.pigonspark.spark.run;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.Iterators;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The beginning of a value, for a person to look at.
 *
 * @param text a simple value as DUMP prints it
 * @param parts a tuple's values, a bag's first tuples, or a map's first keys and values in turn
 * @param omitted how many characters, members or entries are left out
 */
@DefaultSerializer(JavaSerializer.class)
public record Glimpse(@Nullable Kind kind, String text, List<Glimpse> parts, int omitted) implements Serializable {
    private static final int MOST_CHARACTERS = 500;
    private static final int MOST_FIELDS = 200;
    private static final int MOST_MEMBERS = 5;

    /** Each row as a tuple, with all the values that DUMP would print. */
    static JavaRDD<Glimpse> ofRows(JavaRDD<InternalRow> rows, Schema schema) {
        return rows.mapPartitions(part -> {
            ValueFunction tagged = new Conversions(DateTimeZone.UTC).between(new TupleType(schema), Untyped.DYNAMIC);
            return Iterators.mapped(part, row -> of((byte[]) tagged.apply(Values.tupleIn(row, schema.isOpen()))));
        });
    }

    private static Glimpse of(byte @Nullable [] tagged) {
        if (tagged == null) {
            return new Glimpse(null, "", List.of(), 0);
        }
        Kind kind = Tagged.kind(tagged);
        if (!kind.isComplex()) {
            String text = TextFormatter.toText(tagged);
            int shown = Math.min(text.length(), MOST_CHARACTERS);
            return new Glimpse(kind, text.substring(0, shown), List.of(), text.length() - shown);
        }
        List<byte[]> parts = Tagged.parts(tagged);
        int perMember = kind == Kind.MAP ? 2 : 1;
        int shown = Math.min(parts.size(), kind == Kind.TUPLE ? MOST_FIELDS : MOST_MEMBERS * perMember);
        return new Glimpse(
                kind, "", parts.stream().limit(shown).map(Glimpse::of).toList(), (parts.size() - shown) / perMember);
    }
}

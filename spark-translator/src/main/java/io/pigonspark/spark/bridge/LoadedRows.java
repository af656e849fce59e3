package io.pigonspark.spark.bridge;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.ValueFunction;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Makes the wanted columns of a loader's tuples.
 *
 * @param isLoadersSchema whether the loader declared the types, so that nothing is cast
 * @param positions the fields that the tuples have, or none if they have all
 */
record LoadedRows(
        Schema schema, boolean isLoadersSchema, Untyped untyped, List<Loader.Column> columns, List<Integer> positions)
        implements Serializable {
    Function<Tuple, InternalRow> open(CallSite site) {
        int[] places = columns.stream()
                .mapToInt(column -> positions.isEmpty() ? column.position() : positions.indexOf(column.position()))
                .toArray();
        ValueFunction[] converters =
                columns.stream().map(column -> converter(column, site)).toArray(ValueFunction[]::new);
        int width = schema.isOpen() ? -1 : schema.fields().size();
        return tuple -> {
            List<Object> members = tuple.getAll();
            Object[] row = new Object[places.length];
            for (int i = 0; i < places.length; i++) {
                if (places[i] == Loader.Column.WHOLE_ROW) {
                    row[i] = members.size() == width ? null : FromPig.open(members);
                } else if (places[i] < members.size()) {
                    row[i] = converters[i].applyOrNull(members.get(places[i]));
                }
            }
            return new GenericInternalRow(row);
        };
    }

    private ValueFunction converter(Loader.Column column, CallSite site) {
        Type type = column.type();
        if (isLoadersSchema || schema.isOpen() || type instanceof Untyped) {
            return FromPig.values(type);
        }
        Conversions conversions = new Conversions(site.zone());
        ValueFunction general = conversions.between(untyped, type);
        ValueFunction fromText = conversions.between(Untyped.TEXT, type);
        ValueFunction same = FromPig.values(type);
        Finding.Topic failures = site.place()
                .with(
                        Finding.Event.FAILED_CAST,
                        Objects.toString(schema.fields().get(column.position()).name(), ""),
                        type.kind().toString());
        return value -> {
            if (!(value instanceof DataByteArray bytes)) {
                return !type.kind().isComplex() && FromPig.kindOf(value) == type.kind()
                        ? same.apply(value)
                        : general.applyOrNull(FromPig.tagged(value));
            }
            UTF8String text = FromPig.bytes(bytes);
            Object cast = untyped instanceof Untyped.Foreign
                    ? general.applyOrNull(FromPig.tagged(value))
                    : fromText.apply(text);
            if (cast == null && text.numBytes() > 0) {
                site.findings().note(failures, text);
            }
            return cast;
        };
    }
}

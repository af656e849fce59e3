package io.pigonspark.spark.value;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;

/** For Jazzer: any bytes are a value of any type or null, and can be stored. */
public final class NestedTextFuzzer {
    private static final Untyped BYTES = Untyped.TEXT;
    private static final Type NUMBERS = tuple(ScalarType.INT, ScalarType.LONG, ScalarType.DOUBLE, ScalarType.FLOAT);
    private static final Type BAG = new BagType(Schema.ofTypes(List.of(ScalarType.CHARARRAY, NUMBERS)));
    private static final List<Type> TYPES = Stream.concat(
                    Stream.of(ScalarType.values()),
                    Stream.of(
                            NUMBERS,
                            BAG,
                            new MapType(BAG),
                            new MapType(BYTES),
                            new MapType(ScalarType.INT),
                            TupleType.open(BYTES),
                            new BagType(Schema.open(BYTES)),
                            tuple(new MapType(new MapType(ScalarType.BOOLEAN)), BAG, ScalarType.BIGDECIMAL)))
            .toList();
    private static final List<ValueFunction> PARSERS = TYPES.stream()
            .map(type -> NestedText.parser(type, DateTimeZone.UTC))
            .toList();

    private NestedTextFuzzer() {}

    private static Type tuple(Type... members) {
        return new TupleType(Schema.ofTypes(List.of(members)));
    }

    public static void fuzzerTestOneInput(byte[] text) {
        for (int i = 0; i < TYPES.size(); i++) {
            Object value = PARSERS.get(i).apply(UTF8String.fromBytes(text));
            new TextFormatter(new ByteSink(), false)
                    .tuple(Schema.ofTypes(List.of(TYPES.get(i))))
                    .accept(Values.row(value));
        }
    }
}

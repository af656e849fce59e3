package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.MAP;
import static io.pigonspark.spark.function.Builtin.builtin;

import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.MapBuilder;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;

/** The functions of maps. */
final class MapFunctions {
    private static final Type KEYS = Untyped.of(new BagType(Schema.ofTypes(List.of(ScalarType.CHARARRAY))));

    private MapFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("KEYSET", "A bag of the keys.")
                        .takes(MAP)
                        .means(call -> Bags.collect(column(call, 0), true))
                        .example("KEYSET(['a'#1, 'b'#1])", "{(a),(b)}"),
                builtin("VALUELIST", "A bag of the values.")
                        .takes(MAP)
                        .means(call -> Bags.collect(column(call, 1), true))
                        .example("VALUELIST(['a'#1, 'b'#1])", "{(1),(1)}"),
                builtin("VALUESET", "A bag of the distinct values.")
                        .takes(MAP)
                        .means(call -> Bags.collect(new Relation.Distinct(call.origin(), column(call, 1)), true))
                        .example("VALUESET(['a'#1, 'b'#1])", "{(1)}"),
                builtin("INVERSEMAP", "A map from the text of each value to a bag of its keys.")
                        .takes(MAP)
                        .means(call -> call.with(call.argument(0).castTo(new MapType(Untyped.DYNAMIC)))
                                .compute(new MapType(KEYS), zone -> MapFunctions::invert))
                        .example("INVERSEMAP(['a'#1, 'b'#1])", "[1#{(a),(b)}]"));
    }

    /** The keys or the values, in the order in which Pig's HashMap has them. */
    private static Relation column(Invocation call, int index) {
        BagType entries = ((MapType) call.argument(0).type()).entries();
        Relation rows = Bags.rows(
                call.origin(),
                call.compute(entries, zone -> map -> Values.array(MapBuilder.inHashOrder((ArrayData) map))));
        return Rows.project(call.origin(), rows, Rows.tupleOf(List.of(Rows.field(entries.schema(), index))));
    }

    private static Object invert(Object map) {
        Map<String, List<InternalRow>> keys = new LinkedHashMap<>();
        for (InternalRow entry : MapBuilder.inHashOrder((ArrayData) map)) {
            if (entry.isNullAt(1) || Tagged.kind(entry.getBinary(1)).compareTo(Kind.TUPLE) >= 0) {
                throw new DataError(
                        "INVERSEMAP cannot make a key of a null, a tuple or a bag, as under "
                                + DataError.quote(entry.getUTF8String(0)),
                        null);
            }
            keys.computeIfAbsent(TextFormatter.toText(entry.getBinary(1)), unseen -> new ArrayList<>())
                    .add(Values.row(entry.getUTF8String(0)));
        }
        return Values.array(keys.entrySet().stream()
                .map(entry -> Values.row(UTF8String.fromString(entry.getKey()), Values.array(entry.getValue())))
                .toList());
    }
}

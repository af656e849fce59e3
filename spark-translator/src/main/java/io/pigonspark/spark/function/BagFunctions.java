package io.pigonspark.spark.function;

import static io.pigonspark.planner.types.Kind.BAG;
import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.planner.types.Kind.INT;
import static io.pigonspark.spark.function.Builtin.builtin;

import io.pigonspark.planner.analysis.Cubes;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.KeyEncoder;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;

/** The functions of whole bags. */
final class BagFunctions {
    private static final BagType ANY_BAG = new BagType(Schema.open(Untyped.DYNAMIC), null, false);

    private BagFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin(
                                "TOP",
                                "The n tuples that are greatest at a position, or with the option 'ASC' least. Null is least of all.")
                        .takes(INT, INT, BAG)
                        .named(call ->
                                new Named(top(call), call.arguments().get(2).name()))
                        .leavingToPig(arguments ->
                                arguments.size() == 3 && !(arguments.get(1).value() instanceof Expression.Constant))
                        .example("TOP(1, 1, {('a', 9), ('b', 10)})", "{(b,10)}"),
                builtin("Distinct", "The bag without its duplicates.")
                        .takes(BAG)
                        .means(call -> undeclared(Bags.collect(
                                new Relation.Distinct(call.origin(), Bags.rows(call.origin(), call.argument(0))),
                                false)))
                        .example("org.apache.pig.builtin.Distinct({(1), (1)})", "{(1)}"),
                builtin(
                                "DIFF",
                                "The distinct tuples that are in only one of two bags. Of two other values, both if they differ.")
                        .takesAnything(call -> new Named(ofTwo(call, true)))
                        .example("DIFF({(1), (2)}, {(2), (3)})", "{(1),(3)}"),
                builtin(
                                "SUBTRACT",
                                "The distinct tuples of the first bag that are not in the second. A null bag counts as empty.")
                        .takes(BAG, BAG)
                        .means(call -> ofTwo(call, false))
                        .example("SUBTRACT({(1), (2), (2)}, {(1)})", "{(2)}"),
                builtin("BagToTuple", "One tuple of the values of all the bag's tuples.")
                        .takes(BAG)
                        .means(BagFunctions::toTuple)
                        .example("BagToTuple({(1, 2), (3, 4)})", "(1,2,3,4)"),
                builtin(
                                "BagToString",
                                "The values of all the bag's tuples as text, between them `_` or a given delimiter. A null is written as null.")
                        .takes(BAG)
                        .or(BAG, CHARARRAY)
                        .means(BagFunctions::toText)
                        .example("BagToString({('a', 1), ('b', 2)}, '-')", "a-1-b-2"),
                builtin(
                                "CubeDimensions",
                                "A bag of every combination of the arguments with null, or with the option. A null argument becomes 'unknown'.")
                        .takesAnything(call -> dimensions(call, false))
                        .example("CubeDimensions('a', 'b')", "{(a,b),(a,),(,b),(,)}"),
                builtin(
                                "RollupDimensions",
                                "As CubeDimensions, but only the combinations that keep a prefix of the arguments.")
                        .takesAnything(call -> dimensions(call, true))
                        .example("RollupDimensions('a', 'b')", "{(a,b),(a,),(,)}"));
    }

    private static Named dimensions(Invocation call, boolean rollup) {
        return new Named(
                Cubes.combinations(
                        call.span(),
                        call.arguments(),
                        rollup,
                        call.options().stream().findFirst().orElse(null)),
                "dimensions");
    }

    /** Pig declares nothing of the members of such a result. */
    private static Expression undeclared(Expression bag) {
        return bag.castTo(new BagType(
                Schema.open(Untyped.holding(((BagType) bag.type()).schema().valueTypes())), null, false));
    }

    /** A nested ORDER and LIMIT, so that after a GROUP only the best tuples are held. */
    private static Expression top(Invocation call) {
        Expression bag = call.argument(2);
        Relation rows = Bags.rows(call.origin(), bag);
        Schema schema = rows.schema();
        if (!(call.argument(1) instanceof Expression.Constant constant && constant.value() instanceof Integer position)
                || position < 0
                || (!schema.isOpen() && position >= schema.fields().size())) {
            throw call.misuse("a count, the position of a field as a constant, and a bag");
        }
        boolean ascending = call.options().stream().anyMatch("ASC"::equalsIgnoreCase);
        Relation sorted = new Relation.Order(
                call.origin(), rows, List.of(new Relation.SortKey(Rows.field(schema, position), ascending)));
        if (!Expressions.readsRow(call.argument(0))) {
            return Bags.collect(
                    new Relation.Limit(call.origin(), sorted, call.argument(0).castTo(ScalarType.LONG)),
                    Bags.mayBeNull(bag));
        }
        int width = schema.columns().size();
        return call.with(Rows.tupleOf(List.of(Bags.collect(sorted, Bags.mayBeNull(bag)), call.argument(0))))
                .compute(bag.type(), zone -> value -> {
                    InternalRow arguments = (InternalRow) value;
                    ArrayData members = arguments.anyNull() ? null : arguments.getArray(0);
                    return members == null
                            ? null
                            : Values.array(IntStream.range(0, Math.min(arguments.getInt(1), members.numElements()))
                                    .mapToObj(i -> members.getStruct(i, width))
                                    .toList());
                });
    }

    private static Expression ofTwo(Invocation call, boolean symmetric) {
        if (call.arguments().size() != 2) {
            throw call.misuse("two arguments");
        }
        List<Type> members = call.values().stream()
                .flatMap(value -> value.type() instanceof BagType bag
                        ? bag.schema().valueTypes().stream()
                        : Stream.of(value.type()))
                .toList();
        Expression dynamic = call.asDynamicTuple().compute(ANY_BAG, zone -> value -> {
            ArrayData both = (ArrayData) value;
            Map<ByteBuffer, byte[]> first = distinctTuples(both, 0);
            Map<ByteBuffer, byte[]> second = distinctTuples(both, 1);
            Stream<byte[]> tuples =
                    symmetric ? Stream.concat(without(first, second), without(second, first)) : without(first, second);
            return Tagged.unwrap(Tagged.ofParts(Kind.BAG, tuples.toList()));
        });
        return dynamic.castTo(new BagType(Schema.open(Untyped.holding(members)), null, false));
    }

    private static Map<ByteBuffer, byte[]> distinctTuples(ArrayData values, int index) {
        Map<ByteBuffer, byte[]> tuples = new LinkedHashMap<>();
        if (!values.isNullAt(index)) {
            byte[] value = values.getBinary(index);
            for (byte[] tuple : Tagged.kind(value) == Kind.BAG
                    ? Tagged.parts(value)
                    : List.of(Tagged.ofParts(Kind.TUPLE, List.of(value)))) {
                tuples.putIfAbsent(ByteBuffer.wrap(KeyEncoder.encode(tuple)), tuple);
            }
        }
        return tuples;
    }

    private static Stream<byte[]> without(Map<ByteBuffer, byte[]> tuples, Map<ByteBuffer, byte[]> others) {
        return tuples.entrySet().stream()
                .filter(tuple -> !others.containsKey(tuple.getKey()))
                .map(Map.Entry::getValue);
    }

    private static Expression toTuple(Invocation call) {
        Schema schema = ((BagType) call.argument(0).type()).schema();
        return values(call, Untyped.holding(schema.valueTypes()));
    }

    private static Expression values(Invocation call, Untyped element) {
        DataType type = SparkTypes.of(element);
        return call.with(call.argument(0).castTo(new BagType(Schema.open(element))))
                .compute(TupleType.open(element), zone -> value -> {
                    ArrayData bag = (ArrayData) value;
                    List<Object> values = new ArrayList<>();
                    for (int i = 0; i < bag.numElements(); i++) {
                        Collections.addAll(
                                values, bag.getStruct(i, 1).getArray(0).toObjectArray(type));
                    }
                    return Values.array(values);
                });
    }

    private static Expression toText(Invocation call) {
        Expression delimiter = call.withDefaults(1, new Expression.Constant("_", ScalarType.CHARARRAY))
                .argument(1);
        return call.with(Rows.tupleOf(List.of(values(call, Untyped.DYNAMIC), delimiter)))
                .compute(ScalarType.CHARARRAY, zone -> {
                    ByteSink text = new ByteSink();
                    Consumer<InternalRow> print =
                            new TextFormatter(text, true).row(Schema.ofTypes(List.of(Untyped.DYNAMIC)), (byte) 0);
                    return value -> {
                        InternalRow arguments = (InternalRow) value;
                        if (arguments.anyNull()) {
                            return null;
                        }
                        text.clear();
                        ArrayData values = arguments.getArray(0);
                        for (int i = 0; i < values.numElements(); i++) {
                            // Pig puts no delimiter after text that is empty so far.
                            if (text.length() > 0) {
                                text.add(arguments.getUTF8String(1));
                            }
                            if (values.isNullAt(i)) {
                                text.add("null");
                            } else {
                                print.accept(Values.row((Object) values.getBinary(i)));
                            }
                        }
                        return UTF8String.fromBytes(text.toArray());
                    };
                });
    }
}

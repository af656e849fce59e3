package io.pigonspark.spark.value;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.joda.time.DateTimeZone;

/** Converts values between any two types: Pig's casts, and the changes of representation that Pig has no need of. */
public final class Conversions {
    private final DateTimeZone zone;

    public Conversions(DateTimeZone zone) {
        this.zone = zone;
    }

    /** Whether the values of one type can stand as they are for those of the other. */
    public static boolean isIdentity(Type from, Type to) {
        return (from.actual() instanceof MapType map && to.actual() instanceof BagType ? map.entries() : from)
                .representation()
                .equals(to.representation());
    }

    public static boolean isPrimitiveNumber(Type type) {
        return type.actual().kind().isNumber() && type.actual().kind().compareTo(Kind.DOUBLE) <= 0;
    }

    /** Whether Spark's own cast gives Pig's value. */
    public static boolean isSameInSpark(Type from, Type to) {
        // Catalyst takes the cast of an integer to float for exact, and drops it under a cast to double.
        boolean rounds = to.actual() == ScalarType.FLOAT && from.actual() != ScalarType.DOUBLE;
        // The text of a float or double would be that of the Java at hand.
        boolean printsInteger =
                to.actual() == ScalarType.CHARARRAY && from.actual().kind().compareTo(Kind.LONG) <= 0;
        return !rounds && isPrimitiveNumber(from) && (isPrimitiveNumber(to) || printsInteger);
    }

    public ValueFunction between(Type from, Type to) {
        return between(from, to, from instanceof Untyped);
    }

    /** Only a whole field is {@code undeclared}: inside a tuple, Pig casts by the type that a value really has. */
    private ValueFunction between(Type declaredFrom, Type declaredTo, boolean undeclared) {
        Type from = declaredFrom.actual();
        Type to = declaredTo.actual();
        if (isIdentity(from, to) || from.equals(Untyped.NULL)) {
            return value -> value;
        }
        if (to.equals(Untyped.DYNAMIC)) {
            ValueFunction prepare =
                    from instanceof Untyped ? value -> value : between(from, Tagged.typeOf(from.kind()), false);
            return value -> Tagged.wrap(from.kind(), requireNonNull(prepare.apply(value)));
        }
        if (declaredFrom instanceof Untyped.Foreign foreign && !(to instanceof Untyped)) {
            return fromForeign(foreign, to, undeclared);
        }
        if (from.equals(Untyped.DYNAMIC)) {
            Map<Kind, ValueFunction> byKind = new EnumMap<>(Kind.class);
            return value -> byKind.computeIfAbsent(
                            Tagged.kind((byte[]) value), kind -> between(Tagged.typeOf(kind), to, undeclared))
                    .apply(Tagged.unwrap((byte[]) value));
        }
        if (from instanceof Untyped.LoaderBytes bytes) {
            return fromLoaded(bytes, to);
        }
        if (from.kind().isComplex() || to.kind().isComplex()) {
            return from.kind() == to.kind() ? complex(from, to) : ScalarCasts.impossible(from.kind(), to.kind());
        }
        if (from == ScalarType.CHARARRAY) {
            return undeclared
                    ? ScalarCasts.fromUndeclaredChararray(to.kind(), zone)
                    : ScalarCasts.fromChararray(to.kind());
        }
        return ScalarCasts.fromTyped(from.kind(), to.kind());
    }

    private ValueFunction fromForeign(Untyped.Foreign from, Type to, boolean undeclared) {
        Map<Kind, ValueFunction> byKind = new EnumMap<>(Kind.class);
        Function<Kind, ValueFunction> converter = kind -> kind == Kind.BYTEARRAY
                ? ((BytesCaster) from.caster()).to(to)
                : between(Declarations.implied(kind, from), to, undeclared);
        return value ->
                byKind.computeIfAbsent(Tagged.kind((byte[]) value), converter).apply(Tagged.unwrap((byte[]) value));
    }

    private ValueFunction fromLoaded(Untyped.LoaderBytes from, Type to) {
        if (from.caster() == Untyped.Caster.LINES && to.kind() != Kind.CHARARRAY && to.kind() != Kind.BYTEARRAY) {
            return line -> {
                throw new DataError(
                        "TextLoader cannot cast the line " + DataError.quote(line) + " to " + to.kind(),
                        "cast it to chararray first");
            };
        }
        if (!to.kind().isComplex()) {
            return ScalarCasts.fromLoaded(to.kind(), zone);
        }
        Type parsed = asParsed(to);
        ValueFunction parse = NestedText.parser(parsed, zone);
        ValueFunction rest = between(parsed, to, false);
        return bytes -> rest.applyOrNull(parse.apply(bytes));
    }

    /** The type as a loader gives it: exactly as wide as declared, with bytes wherever it is untyped. */
    private static Type asParsed(Type type) {
        if (type instanceof MapType map) {
            return new MapType(asParsed(map.value()));
        }
        if (type instanceof BagType bag) {
            return new BagType(((TupleType) asParsed(new TupleType(bag.schema()))).schema());
        }
        if (type instanceof TupleType tuple) {
            return tuple.schema().isOpen()
                    ? TupleType.open(Untyped.TEXT)
                    : new TupleType(Schema.ofTypes(tuple.schema().fields().stream()
                            .map(field -> asParsed(field.type()))
                            .toList()));
        }
        return type instanceof Untyped untyped && !(untyped instanceof Untyped.Known) ? Untyped.TEXT : type.actual();
    }

    private ValueFunction complex(Type from, Type to) {
        if (from instanceof MapType map) {
            return complex(map.entries(), ((MapType) to).entries());
        }
        if (from instanceof TupleType tuple) {
            return tuples(tuple.schema(), ((TupleType) to).schema());
        }
        Schema source = ((BagType) from).schema();
        Schema target = ((BagType) to).schema();
        ValueFunction tuples = tuples(source, target);
        int sourceWidth = source.columns().size();
        int targetWidth = target.columns().size();
        return value -> {
            ArrayData bag = (ArrayData) value;
            Object[] rows = new Object[bag.numElements()];
            for (int i = 0; i < rows.length; i++) {
                InternalRow row = bag.getStruct(i, sourceWidth);
                Object tuple = tuples.apply(Values.tupleIn(row, source.isOpen()));
                rows[i] = target.isOpen()
                        ? Values.row(tuple)
                        : tuple != null ? tuple : new GenericInternalRow(targetWidth);
            }
            return new GenericArrayData(rows);
        };
    }

    private ValueFunction tuples(Schema from, Schema to) {
        if (to.element() != null) {
            return from.isOpen() ? elements(from.typeAt(0), to.element()) : opening(from, to.element());
        }
        int width = to.fields().size();
        DataType[] types = new DataType[width];
        ValueFunction[] fields = new ValueFunction[width];
        for (int i = 0; i < width && (from.isOpen() || width == from.fields().size()); i++) {
            types[i] = SparkTypes.of(from.typeAt(i));
            fields[i] = between(from.typeAt(i), to.typeAt(i), false);
        }
        List<ValueFunction> runs = runs(from, to);
        return tuple -> {
            int size = tuple instanceof ArrayData open
                    ? open.numElements()
                    : from.fields().size();
            // A cast of a tuple of another width gives null.
            if (size != width && runs.isEmpty()) {
                return null;
            }
            Object[] columns = new Object[width + runs.size()];
            for (int i = 0; i < Math.min(width, size); i++) {
                columns[i] = fields[i].applyOrNull(Values.get((SpecializedGetters) tuple, i, types[i]));
            }
            for (int i = 0; i < runs.size(); i++) {
                columns[width + i] = runs.get(i).apply(tuple);
            }
            return new GenericInternalRow(columns);
        };
    }

    /** The target has either one run over all its fields, or the source's own runs. */
    private List<ValueFunction> runs(Schema from, Schema to) {
        List<ValueFunction> runs = new ArrayList<>();
        for (Schema.Run run : to.runs()) {
            if (run.length() == to.fields().size()) {
                runs.add(
                        from.isOpen() || !from.runs().isEmpty()
                                ? tuples(from, Schema.open(run.element()))
                                : tuple -> null);
            } else {
                int column = from.fields().size() + runs.size();
                ValueFunction values = elements(from.runs().get(runs.size()).element(), run.element());
                runs.add(tuple -> ((InternalRow) tuple).isNullAt(column)
                        ? null
                        : values.apply(((InternalRow) tuple).getArray(column)));
            }
        }
        return runs;
    }

    private ValueFunction elements(Type from, Type to) {
        DataType type = SparkTypes.of(from);
        ValueFunction convert = between(from, to, false);
        return value -> {
            ArrayData tuple = (ArrayData) value;
            Object[] elements = new Object[tuple.numElements()];
            Arrays.setAll(elements, i -> convert.applyOrNull(Values.get(tuple, i, type)));
            return new GenericArrayData(elements);
        };
    }

    private ValueFunction opening(Schema from, Untyped element) {
        List<Type> sources = from.valueTypes();
        List<DataType> types = sources.stream().map(SparkTypes::of).toList();
        List<ValueFunction> converters =
                sources.stream().map(source -> between(source, element, false)).toList();
        RowValues layout = new RowValues(from);
        return row -> {
            List<Object> values = new ArrayList<>();
            layout.forEach(
                    (InternalRow) row,
                    (holder, index, source, first) -> values.add(
                            converters.get(source).applyOrNull(Values.get(holder, index, types.get(source)))));
            return Values.array(values);
        };
    }
}

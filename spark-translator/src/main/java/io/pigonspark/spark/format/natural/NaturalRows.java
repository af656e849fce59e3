package io.pigonspark.spark.format.natural;

import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.kernel.AnyValue;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.kernel.Structures;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A Dataset of Spark's natural types, seen as a Pig relation. Each field is an expression of its own, and a plain column
 * where that needs no conversion, so that Catalyst can hand pruning and filters to the source.
 */
public final class NaturalRows {
    private final Session session;
    private final Origin origin;
    private final Dataset<Row> rows;
    private final StructField[] natural;
    private final Schema schema;
    private final FromSpark values;

    /** {@code natural} is the Dataset's own schema, in which strings may have their declared lengths. */
    public NaturalRows(
            Session session, Origin origin, Dataset<Row> rows, StructType natural, Schema schema, FromSpark values) {
        this.session = session;
        this.origin = origin;
        // A source's own names can hold dots, or differ only in case.
        this.rows = rows.toDF(IntStream.range(0, natural.size())
                .mapToObj(SparkTypes::fieldName)
                .toArray(String[]::new));
        this.natural = natural.fields();
        this.schema = schema;
        this.values = values;
    }

    /** The other way: a Dataset of rows that {@link ToSpark} has converted. Their size is unknown. */
    public static Dataset<Row> dataset(Session session, JavaRDD<InternalRow> rows, StructType natural) {
        return SparkInternals.dataset(
                session.spark(), SparkInternals.withPlainStrings(natural), Long.MAX_VALUE, () -> rows);
    }

    /** Fields by position, cast as Pig casts what a loader gives. */
    public Dataset<Row> select(Map<String, Loader.Column> columns) {
        return select(columns, this::byPosition);
    }

    /** {@code source} gives null for a field that the rows lack. */
    public Dataset<Row> select(Map<String, Loader.Column> columns, Function<Loader.Column, @Nullable Column> source) {
        return rows.select(columns.entrySet().stream()
                .map(column -> Objects.requireNonNullElseGet(
                                source.apply(column.getValue()),
                                () -> functions
                                        .lit(null)
                                        .cast(SparkTypes.of(column.getValue().type())))
                        .as(column.getKey()))
                .toArray(Column[]::new));
    }

    /** A field, as its Pig type is held. */
    public Column field(int position) {
        Column column = functions.col(SparkTypes.fieldName(position));
        DataType from = natural[position].dataType();
        Type to = schema.typeAt(position);
        DataType held = SparkTypes.of(to);
        if (from.equals(DataTypes.ByteType) || from.equals(DataTypes.ShortType) || from.equals(DataTypes.NullType)) {
            return column.cast(held);
        }
        if (!to.kind().isComplex()
                && rows.schema().fields()[position].dataType().equals(held)
                && values.converter(from, to, DateTimeZone.UTC).equals(Nested.SAME)) {
            return column;
        }
        return session.call(origin, kernel(values, from, to), held, functions.struct(column));
    }

    /** It takes its value in a struct, for no kernel takes Spark's decimals and maps. */
    private static Kernel kernel(FromSpark values, DataType from, Type to) {
        return new AnyValue("FromSpark", zone -> {
            ValueFunction convert = values.converter(from, to, zone);
            return struct -> convert.applyOrNull(Values.get((InternalRow) struct, 0, from));
        });
    }

    private @Nullable Column byPosition(Loader.Column wanted) {
        int width = schema.fields().size();
        if (wanted.position() == Loader.Column.WHOLE_ROW) {
            Column[] fields = IntStream.range(0, width)
                    .mapToObj(i -> field(i).as(SparkTypes.fieldName(i)))
                    .toArray(Column[]::new);
            return cast(functions.struct(fields), new TupleType(schema), wanted.type());
        }
        return wanted.position() < width
                ? cast(field(wanted.position()), schema.typeAt(wanted.position()), wanted.type())
                : null;
    }

    private Column cast(Column value, Type from, Type to) {
        return Conversions.isIdentity(from, to)
                ? value
                : session.call(origin, Structures.convert(from, to), SparkTypes.of(to), value);
    }
}

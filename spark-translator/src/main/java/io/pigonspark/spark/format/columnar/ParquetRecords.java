package io.pigonspark.spark.format.columnar;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;

/** Writes rows of Spark's natural types in Pig's layout: every field is optional, and a bag's tuple is the repeated group. */
final class ParquetRecords extends WriteSupport<InternalRow> {
    private final Schema schema;
    private final List<Column> columns;

    @SuppressWarnings("NullAway.Init") // Parquet hands it over before the first row.
    private RecordConsumer out;

    private interface Writer {
        void write(SpecializedGetters holder, int index);
    }

    /** A field's Parquet type, and how to write a value of it that is not null. */
    private record Column(org.apache.parquet.schema.Type type, Writer writer) {}

    /** All the schema's fields have names. */
    ParquetRecords(Schema schema) {
        this.schema = schema;
        this.columns = columns(schema);
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5's Parquet has it abstract.
    public WriteContext init(Configuration hadoop) {
        return new WriteContext(
                new MessageType("pig_schema", types(columns)),
                Map.of(ParquetSchemas.FOOTER_KEY, ParquetSchemas.text(schema)));
    }

    @Override
    public String getName() {
        return "pig";
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
        out = consumer;
    }

    @Override
    public void write(InternalRow row) {
        out.startMessage();
        fields(columns, row);
        out.endMessage();
    }

    private List<Column> columns(Schema tuple) {
        return tuple.fields().stream()
                .map(field -> column(requireNonNull(field.name()), field.type()))
                .toList();
    }

    private Column column(String name, Type type) {
        return switch (type.kind()) {
            case BOOLEAN ->
                simple(name, PrimitiveTypeName.BOOLEAN, (holder, i) -> out.addBoolean(holder.getBoolean(i)));
            case INT -> simple(name, PrimitiveTypeName.INT32, (holder, i) -> out.addInteger(holder.getInt(i)));
            case LONG -> simple(name, PrimitiveTypeName.INT64, (holder, i) -> out.addLong(holder.getLong(i)));
            case FLOAT -> simple(name, PrimitiveTypeName.FLOAT, (holder, i) -> out.addFloat(holder.getFloat(i)));
            case DOUBLE -> simple(name, PrimitiveTypeName.DOUBLE, (holder, i) -> out.addDouble(holder.getDouble(i)));
            case BYTEARRAY -> simple(name, PrimitiveTypeName.BINARY, (holder, i) -> add(holder.getBinary(i)));
            case CHARARRAY -> text(Repetition.OPTIONAL, name);
            case TUPLE -> tuple(Repetition.OPTIONAL, name, ((TupleType) type).schema());
            case BAG -> bag(name, (BagType) type);
            case MAP -> map(name, (MapType) type);
            case BIGINTEGER, BIGDECIMAL, DATETIME -> throw new IllegalArgumentException(type.toString());
        };
    }

    private static Column simple(String name, PrimitiveTypeName primitive, Writer writer) {
        return new Column(Types.optional(primitive).named(name), writer);
    }

    private Column text(Repetition repetition, String name) {
        return new Column(
                Types.primitive(PrimitiveTypeName.BINARY, repetition)
                        .as(LogicalTypeAnnotation.stringType())
                        .named(name),
                (holder, i) -> add(holder.getUTF8String(i).getBytes()));
    }

    private Column tuple(Repetition repetition, String name, Schema members) {
        List<Column> fields = columns(members);
        return new Column(new GroupType(repetition, name, types(fields)), (holder, i) -> {
            out.startGroup();
            fields(fields, holder.getStruct(i, fields.size()));
            out.endGroup();
        });
    }

    private Column bag(String name, BagType bag) {
        Column tuple = tuple(Repetition.REPEATED, Objects.toString(bag.tupleName(), "bag"), bag.schema());
        return new Column(
                Types.optionalGroup()
                        .as(LogicalTypeAnnotation.listType())
                        .addField(tuple.type)
                        .named(name),
                (holder, index) -> {
                    ArrayData tuples = holder.getArray(index);
                    repeat(tuple.type.getName(), tuples.numElements(), i -> tuple.writer.write(tuples, i));
                });
    }

    private Column map(String name, MapType map) {
        Column key = text(Repetition.REQUIRED, "key");
        Column value = column("value", map.value());
        GroupType entry = new GroupType(Repetition.REPEATED, "key_value", key.type, value.type);
        return new Column(
                Types.optionalGroup()
                        .as(LogicalTypeAnnotation.mapType())
                        .addField(entry)
                        .named(name),
                (holder, index) -> {
                    MapData entries = holder.getMap(index);
                    repeat(entry.getName(), entries.numElements(), i -> {
                        out.startGroup();
                        field(key, 0, entries.keyArray(), i);
                        field(value, 1, entries.valueArray(), i);
                        out.endGroup();
                    });
                });
    }

    private void repeat(String name, int count, IntConsumer member) {
        out.startGroup();
        if (count > 0) {
            out.startField(name, 0);
            IntStream.range(0, count).forEach(member);
            out.endField(name, 0);
        }
        out.endGroup();
    }

    private void fields(List<Column> fields, InternalRow row) {
        for (int i = 0; i < fields.size(); i++) {
            field(fields.get(i), i, row, i);
        }
    }

    private void field(Column column, int position, SpecializedGetters holder, int index) {
        if (!holder.isNullAt(index)) {
            out.startField(column.type.getName(), position);
            column.writer.write(holder, index);
            out.endField(column.type.getName(), position);
        }
    }

    private void add(byte[] bytes) {
        out.addBinary(Binary.fromReusedByteArray(bytes));
    }

    private static List<org.apache.parquet.schema.Type> types(List<Column> columns) {
        return columns.stream().map(Column::type).toList();
    }
}

package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.value.Tagged;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The Pig types that piggybank's AvroStorage declares for an Avro schema. */
final class PiggybankTypes {
    /** The name of a tuple that only wraps an array's element. A STORE takes the element out again. */
    static final String WRAPPER = "PIG_WRAPPER";

    private static final String ELEMENT = "ARRAY_ELEM";

    private final FunctionSpec spec;
    private final Set<String> enclosing = new HashSet<>();

    PiggybankTypes(FunctionSpec spec) {
        this.spec = spec;
    }

    List<Field> fields(org.apache.avro.Schema schema) {
        Type type = type(schema, "FIELD");
        return type instanceof TupleType tuple ? tuple.schema().fields() : List.of(new Field("FIELD", type));
    }

    private Type type(org.apache.avro.Schema nullable, String field) {
        org.apache.avro.Schema schema = AvroSchemas.withoutNull(nullable);
        return switch (schema.getType()) {
            case RECORD -> record(schema);
            case ARRAY -> bag(schema.getElementType(), field);
            case MAP -> map(type(schema.getValueType(), field));
            case NULL -> ScalarType.INT;
            case UNION ->
                throw Arguments.error(
                        spec,
                        "of piggybank has no type for `" + field + "`, which is " + AvroSchemas.describe(schema),
                        "the built-in AvroStorage reads a union of simple types");
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, ENUM, BYTES, FIXED ->
                Tagged.typeOf(AvroSchemas.kindOf(schema));
        };
    }

    /** Inside itself, a record is a bytearray. */
    private Type record(org.apache.avro.Schema record) {
        if (!enclosing.add(record.getFullName())) {
            return Untyped.DYNAMIC;
        }
        List<Field> fields = record.getFields().stream()
                .map(field -> new Field(field.name(), type(field.schema(), field.name())))
                .toList();
        enclosing.remove(record.getFullName());
        return new TupleType(Schema.of(fields));
    }

    private Type bag(org.apache.avro.Schema element, String field) {
        Type type = type(element, field);
        if (type instanceof TupleType tuple) {
            return new BagType(tuple.schema(), ELEMENT, true);
        }
        List<Field> wrapped = List.of(new Field(ELEMENT, type));
        // A record inside itself is declared as wrapped, but is not.
        boolean isRecord = AvroSchemas.kindOf(AvroSchemas.withoutNull(element)) == Kind.TUPLE;
        return new BagType(isRecord ? Schema.over(wrapped, Untyped.DYNAMIC) : Schema.of(wrapped), WRAPPER, true);
    }

    /** The type of a map's values is not declared. */
    private static Type map(Type value) {
        return new MapType(value.kind().isComplex() ? Untyped.DYNAMIC : Untyped.of(value));
    }
}

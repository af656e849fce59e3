package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.value.Tagged;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;

/** The Pig types that the built-in AvroStorage declares for an Avro schema. */
final class BuiltInTypes {
    private final FunctionSpec spec;
    private final boolean allowsRecursion;
    private final Set<String> enclosing = new HashSet<>();

    BuiltInTypes(FunctionSpec spec, boolean allowsRecursion) {
        this.spec = spec;
        this.allowsRecursion = allowsRecursion;
    }

    List<Field> fields(Schema schema) {
        Schema root = AvroSchemas.withoutNull(schema);
        return asTuple(root, root.getName()).schema().fields();
    }

    /** What is no record becomes the one field of a tuple, named after its type if that is complex. */
    private TupleType asTuple(Schema schema, String field) {
        if (schema.getType() != Schema.Type.RECORD) {
            String name = AvroSchemas.kindOf(schema).isComplex() ? schema.getName() : null;
            return tuple(List.of(new Field(name, type(schema, field))));
        }
        if (!enclosing.add(schema.getFullName())) {
            if (!allowsRecursion) {
                throw Arguments.error(
                        spec,
                        "cannot declare `" + field + "`, for the record " + schema.getName() + " holds itself",
                        "AvroStorage('', '-r') reads it as a tuple without a schema");
            }
            return TupleType.open(Untyped.DYNAMIC);
        }
        TupleType tuple = tuple(schema.getFields().stream()
                .map(member -> new Field(member.name(), type(member.schema(), member.name())))
                .toList());
        enclosing.remove(schema.getFullName());
        return tuple;
    }

    static TupleType tuple(List<Field> fields) {
        return new TupleType(io.pigonspark.planner.types.Schema.of(fields));
    }

    private Type type(Schema nullable, String field) {
        Schema schema = AvroSchemas.withoutNull(nullable);
        return switch (schema.getType()) {
            case RECORD -> asTuple(schema, field);
            case ARRAY -> bag(AvroSchemas.withoutNull(schema.getElementType()), field);
            case MAP -> map(AvroSchemas.withoutNull(schema.getValueType()), field);
            case UNION -> union(schema, field);
            case NULL -> Loose.MIXED;
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, ENUM, BYTES, FIXED ->
                Tagged.typeOf(AvroSchemas.kindOf(schema));
        };
    }

    private Type bag(Schema element, String field) {
        String name = AvroSchemas.kindOf(element).isComplex() ? element.getName() : null;
        return new BagType(asTuple(element, field).schema(), name, true);
    }

    private Type map(Schema value, String field) {
        Kind kind = AvroSchemas.kindOf(value);
        Type type = type(value, field);
        // Such a map is declared as map[bytearray], which is not the same as map[].
        return new MapType(
                type instanceof Untyped ? new Loose(Untyped.DYNAMIC) : type, kind.isComplex() ? value.getName() : null);
    }

    private Type union(Schema union, String field) {
        if (union.getTypes().stream().map(AvroSchemas::kindOf).anyMatch(Kind::isComplex)) {
            throw Arguments.error(
                    spec,
                    "has no type for `" + field + "`, which is " + AvroSchemas.describe(union),
                    "give it a schema without that field");
        }
        return Untyped.DYNAMIC;
    }
}

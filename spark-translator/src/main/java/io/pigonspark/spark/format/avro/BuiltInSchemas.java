package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.records.Arguments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The Avro schema that the built-in AvroStorage makes up for a relation. */
final class BuiltInSchemas {
    private final FunctionSpec spec;
    private final boolean replacesColons;
    private final Map<String, Schema> records = new HashMap<>();

    BuiltInSchemas(FunctionSpec spec, boolean replacesColons) {
        this.spec = spec;
        this.replacesColons = replacesColons;
    }

    /** A record is named after its field, and takes a number if another has that name. */
    Schema of(TupleType tuple, String name, @Nullable String namespace) {
        List<Field> declared = SchemaParts.fields(tuple, name, spec);
        List<Schema.Field> fields = new ArrayList<>();
        for (Field field : declared) {
            String fieldName = checked(field.name() != null ? field.name() : name + "_" + fields.size());
            fields.add(new Schema.Field(fieldName, type(field.type(), fieldName, namespace)));
        }
        for (int number = 0; ; number++) {
            Schema record = Schema.createRecord(
                    checked(number == 0 ? name : name + "_" + number),
                    null,
                    namespace,
                    false,
                    fields.stream()
                            .map(field -> new Schema.Field(field, field.schema()))
                            .toList());
            if (record.equals(records.computeIfAbsent(record.getFullName(), unused -> record))) {
                return record;
            }
        }
    }

    private Schema type(Type declared, String name, @Nullable String namespace) {
        if (declared.equals(Loose.MIXED)) {
            return Schema.create(Schema.Type.NULL);
        }
        Type type = Loose.settled(declared);
        if (type instanceof MapType map) {
            return AvroSchemas.nullable(Schema.createMap(
                    map.value() instanceof TupleType tuple
                            ? of(tuple, name, namespace)
                            : type(map.value(), name, namespace)));
        }
        if (type instanceof BagType bag) {
            return AvroSchemas.nullable(Schema.createArray(of(new TupleType(bag.schema()), name, null)));
        }
        return AvroSchemas.nullable(
                type instanceof TupleType tuple ? of(tuple, name, null) : SchemaParts.simple(type.kind(), name, spec));
    }

    private String checked(String name) {
        String replaced = replacesColons ? name.replace("::", "__") : name;
        if (!replaced.matches("[A-Za-z_]\\w*")) {
            throw Arguments.error(
                    spec,
                    "cannot use the name `" + name + "` in Avro",
                    name.contains("::") ? "rename the field with AS, or use AvroStorage('', '-d')" : null);
        }
        return replaced;
    }
}

package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.types.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One schema for files that have several, as piggybank's {@code multiple_schemas} makes it: fields join by name. */
final class SchemaMerger {
    private final FunctionSpec spec;
    private int made;

    SchemaMerger(FunctionSpec spec) {
        this.spec = spec;
    }

    Optional<Schema> merge(List<Schema> schemas) {
        return schemas.isEmpty() ? Optional.empty() : Optional.of(merge(schemas, "the row"));
    }

    private Schema merge(List<Schema> all, String field) {
        List<Schema> schemas = all.stream().distinct().toList();
        Schema first = schemas.get(0);
        if (schemas.size() == 1) {
            return first;
        }
        if (schemas.stream().anyMatch(Schema::isUnion)) {
            List<Schema> present =
                    schemas.stream().map(AvroSchemas::withoutNull).toList();
            if (present.stream().anyMatch(Schema::isUnion)) {
                throw clash(schemas, field);
            }
            return AvroSchemas.nullable(merge(present, field));
        }
        List<Kind> kinds = schemas.stream().map(AvroSchemas::kindOf).sorted().toList();
        if (kinds.stream().allMatch(kind -> kind.isNumber() || kind == Kind.CHARARRAY)) {
            return SchemaParts.simple(kinds.get(kinds.size() - 1), field, spec);
        }
        if (schemas.stream().anyMatch(schema -> schema.getType() != first.getType())) {
            throw clash(schemas, field);
        }
        return switch (first.getType()) {
            case RECORD -> record(schemas);
            case ARRAY ->
                Schema.createArray(
                        merge(schemas.stream().map(Schema::getElementType).toList(), field));
            case MAP ->
                Schema.createMap(
                        merge(schemas.stream().map(Schema::getValueType).toList(), field));
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, ENUM, BYTES, FIXED, NULL, UNION -> first;
        };
    }

    private Schema record(List<Schema> records) {
        Map<String, List<Schema.Field>> byName = new LinkedHashMap<>();
        records.stream()
                .flatMap(record -> record.getFields().stream())
                .forEach(field -> byName.computeIfAbsent(field.name(), name -> new ArrayList<>())
                        .add(field));
        List<Schema.Field> fields = new ArrayList<>();
        byName.forEach((name, versions) -> fields.add(field(name, versions)));
        return Schema.createRecord("merged_" + made++, null, null, false, fields);
    }

    /** Each field gets a default, which is what the files without it give. */
    private Schema.Field field(String name, List<Schema.Field> versions) {
        Schema type = AvroSchemas.withoutNull(
                merge(versions.stream().map(Schema.Field::schema).toList(), name));
        List<Object> defaults = versions.stream()
                .map(Schema.Field::defaultVal)
                .filter(Objects::nonNull)
                .toList();
        Object filler = defaults.isEmpty() ? null : filler(type, defaults.get(0));
        if (type.isUnion() || type.getType() == Schema.Type.NULL) {
            return new Schema.Field(name, type, null, type.isUnion() ? null : JsonProperties.NULL_VALUE);
        }
        return filler == null
                ? new Schema.Field(name, AvroSchemas.nullable(type), null, JsonProperties.NULL_VALUE)
                : new Schema.Field(name, Schema.createUnion(type, Schema.create(Schema.Type.NULL)), null, filler);
    }

    /** Pig takes only simple defaults, and reads a null one as 0 for a whole number and as false for a boolean. */
    private static @Nullable Object filler(Schema type, Object declared) {
        return switch (type.getType()) {
            case BOOLEAN -> declared.equals(true);
            case INT, LONG -> declared instanceof Number ? declared : 0;
            case FLOAT, DOUBLE -> declared instanceof Number number ? number.doubleValue() : null;
            case STRING, ENUM -> declared instanceof String ? declared : null;
            case BYTES, FIXED, NULL, UNION, RECORD, ARRAY, MAP -> null;
        };
    }

    private ScriptError clash(List<Schema> schemas, String field) {
        return new ScriptError(
                ErrorCode.INPUT,
                spec.span(),
                "the Avro schemas cannot be merged: `" + field + "` is "
                        + String.join(
                                " and ",
                                schemas.stream().map(AvroSchemas::describe).toList()),
                "load the files apart, and UNION them");
    }
}

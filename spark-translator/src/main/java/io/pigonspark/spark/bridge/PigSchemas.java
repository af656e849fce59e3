package io.pigonspark.spark.bridge;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.jspecify.annotations.Nullable;

/** Converts between our types and Pig's schema objects. */
final class PigSchemas {
    private PigSchemas() {}

    /** Null for an open schema, as in Pig. */
    static org.apache.pig.impl.logicalLayer.schema.@Nullable Schema toPig(Schema schema) {
        return schema.isOpen()
                ? null
                : new org.apache.pig.impl.logicalLayer.schema.Schema(new ArrayList<>(
                        schema.fields().stream().map(PigSchemas::toPig).toList()));
    }

    static FieldSchema toPig(Field field) {
        Type type = Loose.settled(field.type());
        FieldSchema converted = new FieldSchema(field.name(), (byte) type.kind().code());
        if (type instanceof TupleType tuple) {
            converted.schema = toPig(tuple.schema());
        } else if (type instanceof BagType bag && bag.declaresTuple()) {
            converted.schema = toPig(Schema.of(List.of(new Field(bag.tupleName(), new TupleType(bag.schema())))));
        } else if (type instanceof MapType map && !(map.value() instanceof Untyped)) {
            converted.schema = toPig(Schema.ofTypes(List.of(map.value())));
        }
        return converted;
    }

    /** Pig takes a schema on trust and passes on whatever comes, so the rows may be of any width and their values of any type. */
    static Schema fromPig(org.apache.pig.impl.logicalLayer.schema.@Nullable Schema schema, Untyped untyped) {
        return schema == null || schema.size() == 0
                ? Schema.open(untyped)
                : Schema.over(
                        schema.getFields().stream()
                                .map(field -> new Field(field.alias, fromPig(field, untyped)))
                                .toList(),
                        untyped);
    }

    static Type fromPig(FieldSchema field, Untyped untyped) {
        Kind kind = Kind.withCode(field.type).orElse(Kind.BYTEARRAY);
        if (!kind.isComplex()) {
            return kind == Kind.BYTEARRAY ? untyped : new Loose(ScalarType.of(kind));
        }
        Schema inner = fromPig(field.schema, untyped);
        if (kind != Kind.BAG) {
            return kind == Kind.TUPLE ? new TupleType(inner) : new MapType(inner.typeAt(0));
        }
        // An old function declares a bag's fields without the tuple around them.
        return inner.fields().size() == 1 && inner.typeAt(0) instanceof TupleType tuple
                ? new BagType(tuple.schema(), inner.fields().get(0).name(), true)
                : new BagType(inner, null, field.schema != null);
    }

    /** The kind of the values of a Java type, if they all have one. */
    static Optional<Kind> kindOf(java.lang.reflect.Type type) {
        Class<?> raw = TypeUtils.getRawType(type, null);
        return raw == null || raw == Object.class ? Optional.empty() : Kind.withCode(DataType.findType(raw));
    }
}

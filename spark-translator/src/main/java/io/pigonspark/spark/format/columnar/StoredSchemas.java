package io.pigonspark.spark.format.columnar;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What the schemas of ORC and Parquet files have in common. */
final class StoredSchemas {
    private StoredSchemas() {}

    /** A file declares the values of its maps, so DESCRIBE prints {@code map[bytearray]} and never {@code map[]}. */
    static Schema withDeclaredMaps(Schema schema) {
        return schema.isOpen()
                ? schema
                : Schema.of(schema.fields().stream()
                        .map(field -> new Field(field.name(), withDeclaredMaps(field.type())))
                        .toList());
    }

    private static Type withDeclaredMaps(Type type) {
        if (type instanceof MapType map) {
            return new MapType(
                    map.value() instanceof Untyped ? new Loose(Untyped.TEXT) : withDeclaredMaps(map.value()));
        }
        if (type instanceof BagType bag) {
            return new BagType(withDeclaredMaps(bag.schema()), bag.tupleName(), bag.declaresTuple());
        }
        return type instanceof TupleType tuple ? new TupleType(withDeclaredMaps(tuple.schema())) : type;
    }

    /** A name, at any depth, that another beside it equals but for case. */
    static Optional<String> caseClash(DataType type) {
        if (type instanceof StructType struct) {
            Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            for (StructField field : struct.fields()) {
                Optional<String> clash =
                        seen.add(field.name()) ? caseClash(field.dataType()) : Optional.of(field.name());
                if (clash.isPresent()) {
                    return clash;
                }
            }
        }
        if (type instanceof org.apache.spark.sql.types.MapType map) {
            return caseClash(map.valueType());
        }
        return type instanceof ArrayType array ? caseClash(array.elementType()) : Optional.empty();
    }
}

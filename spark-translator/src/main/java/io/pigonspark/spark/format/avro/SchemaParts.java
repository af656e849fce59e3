package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.spark.format.records.Arguments;
import java.util.List;
import org.apache.avro.Schema;

/** What both AvroStorages do alike when they make up a schema. */
final class SchemaParts {
    private SchemaParts() {}

    static List<Field> fields(TupleType tuple, String name, FunctionSpec spec) {
        if (tuple.schema().isOpen()) {
            throw Arguments.error(
                    spec,
                    "cannot make up an Avro schema for `" + name + "`, whose fields are unknown",
                    "declare them with AS, or give the STORE an Avro schema");
        }
        return tuple.schema().fields();
    }

    static Schema simple(Kind kind, String name, FunctionSpec spec) {
        return Schema.create(
                switch (kind) {
                    case BOOLEAN -> Schema.Type.BOOLEAN;
                    case INT -> Schema.Type.INT;
                    case LONG, DATETIME -> Schema.Type.LONG;
                    case FLOAT -> Schema.Type.FLOAT;
                    case DOUBLE -> Schema.Type.DOUBLE;
                    case CHARARRAY -> Schema.Type.STRING;
                    case BYTEARRAY -> Schema.Type.BYTES;
                    case BIGINTEGER, BIGDECIMAL, MAP, TUPLE, BAG ->
                        throw Arguments.error(
                                spec,
                                "has no Avro type for the " + kind + " `" + name + "`",
                                kind.isComplex() ? "give the STORE an Avro schema" : "cast it to chararray");
                });
    }
}

package io.pigonspark.spark.format.avro;

import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.spark.format.InputFiles;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/** What sets Pig's two AvroStorages apart, given the arguments of one USING clause. */
public abstract sealed class Dialect permits BuiltInDialect, PiggybankDialect {
    /**
     * How a LOAD reads.
     *
     * @param merged whether the schema is that of several files together
     * @param ignoresDamage whether a damaged file only ends early
     */
    record Input(Schema schema, boolean merged, boolean ignoresDamage) {}

    /**
     * How a STORE writes.
     *
     * @param firstFieldOnly whether the schema is that of the row's one field, and not of the row
     */
    record Output(Schema schema, boolean firstFieldOnly, Encoders encoders, int deflateLevel) {}

    /** Empty if there is no data yet, and the script can do without its schema. */
    abstract Optional<Input> input(InputFiles files);

    /** The fields of the rows that a LOAD gives. */
    abstract List<Field> fields(Schema schema);

    abstract Output output(TupleType row);
}

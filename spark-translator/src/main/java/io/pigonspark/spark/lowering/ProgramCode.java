package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Program;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.program.PartitionOperator;
import java.io.IOException;

/** The code behind a STREAM. */
public interface ProgramCode extends Program {
    /** Gives, for rows of this schema, rows of one open tuple. */
    PartitionOperator operator(Schema input);

    /** Moves the files that the program has made beside its rows into the folder of a STORE. */
    void deliverFiles(org.apache.hadoop.fs.Path output) throws IOException;
}

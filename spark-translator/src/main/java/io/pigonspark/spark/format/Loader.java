package io.pigonspark.spark.format;

import org.apache.spark.sql.Dataset;
import java.util.Map;
import org.apache.spark.sql.Row;
import java.io.Serializable;
import io.pigonspark.spark.session.Session;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Type;
/** A LOAD's function, bound to its location. */
public interface Loader extends Source {
    /** A field by its position, or all of a row as an open tuple. */
    record Column(int position, Type type) implements Serializable {
        public static final int WHOLE_ROW = -1;
    }

    /** Whether the loader gives values of this type itself. Other fields are read untyped and then cast. */
    boolean reads(Type type);

    /** Finds the data as it is now. It starts no Spark, so that a missing input is reported at once. */
    Input open();

    /** The data of one LOAD in one batch. */
    interface Input {
        String name();

        long bytes();

        /** The columns, under the names that they are given. */
        Dataset<Row> read(Session session, Map<String, Column> columns);

        /** The records read so far, each counted once however often it was scanned. */
        long recordsRead();
    }
}

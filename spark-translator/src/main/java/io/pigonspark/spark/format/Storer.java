package io.pigonspark.spark.format;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.session.Session;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** A STORE's function, bound to its location. */
public interface Storer {
    Path path();

    /** False for a table, a database or a class of the user's, which may write anywhere. */
    default boolean writesOnlyItsFolder() {
        return true;
    }

    /** Refuses an output that exists, or rows that the format cannot hold, before anything runs. */
    void check(Schema schema);

    /** Writes all the rows or none, and gives their number. */
    long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts) throws IOException;

    /** Called in place of {@link #store} if the rows could not be computed. */
    default void failedBeforeStore(Exception cause) {}
}

package io.pigonspark.spark.format;

import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.api.java.JavaRDD;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.session.Session;
import org.apache.hadoop.fs.Path;

/** A STORE's function, bound to its location. */
public interface Storer {
    Path path();

    /** Refuses an output that exists, before anything runs. */
    void checkOutput();

    /**
     * Writes all the rows or none, and gives their number.
     *
     * @param shuffled whether Pig would write these rows from reducers, which shows in the files' names
     */
    long store(Session session, JavaRDD<InternalRow> rows, Schema schema, boolean shuffled) throws IOException;
}

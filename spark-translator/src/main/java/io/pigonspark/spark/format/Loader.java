package io.pigonspark.spark.format;

import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.value.SparkTypes;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A LOAD's function, bound to its location. */
public interface Loader extends Source {
    /** A field by its position, or all of a row as an open tuple. */
    record Column(int position, Type type) implements Serializable {
        public static final int WHOLE_ROW = -1;
    }

    /** The loaders of all that a relation reads. */
    static List<Loader> allOf(Relation relation) {
        return Plans.nodes(relation).stream()
                .flatMap(
                        node -> node instanceof Relation.Load load ? Stream.of((Loader) load.source()) : Stream.empty())
                .toList();
    }

    static StructType schema(Map<String, Column> columns) {
        return DataTypes.createStructType(columns.entrySet().stream()
                .map(column -> DataTypes.createStructField(
                        column.getKey(), SparkTypes.of(column.getValue().type()), true))
                .toList());
    }

    /** Whether the loader gives values of this type itself. Other fields are read untyped and then cast. */
    boolean reads(Type type);

    /** Whether what is loaded can change when this path is written. */
    boolean dependsOn(Path output);

    /** Finds the data as it is now. It starts no Spark, so that a missing input is reported at once. */
    Input open();

    /** The data of one LOAD in one batch. */
    interface Input {
        long bytes();

        /** The columns, under the names that they are given. It counts the records in the session's findings. */
        Dataset<Row> read(Session session, Relation.Load load, Map<String, Column> columns) throws IOException;
    }
}

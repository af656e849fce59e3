package io.pigonspark.spark.run;

import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Where rows leave Catalyst's plans for work of ours, and come back. That work is planned when its rows are first wanted. */
final class Seams {
    private final Session session;
    private final IdentityHashMap<Dataset<Row>, Supplier<JavaRDD<InternalRow>>> inBytesAlready =
            new IdentityHashMap<>();
    /** While a program is only explained, Spark's plans for its parts. Nothing is run then. */
    private @Nullable List<String> explained;

    Seams(Session session) {
        this.session = session;
    }

    boolean onlyExplain() {
        return explained != null;
    }

    /** The plans that some planning comes upon: one for each piece of work of ours, and one for the rest. */
    String explain(Runnable planning) {
        List<String> plans = new ArrayList<>();
        explained = plans;
        planning.run();
        return String.join("\n", plans);
    }

    /** Work on the rows of a step's Dataset, which EXPLAIN calls by its description. */
    Supplier<JavaRDD<InternalRow>> leave(
            Step step, Dataset<Row> rows, String description, UnaryOperator<JavaRDD<InternalRow>> work) {
        Supplier<JavaRDD<InternalRow>> input = inBytesAlready.getOrDefault(rows, () -> SparkInternals.rows(rows));
        return new Once<>(() -> {
            if (explained == null) {
                return work.apply(input.get());
            }
            String plan = SparkInternals.physicalPlan(rows);
            explained.add("== Spark plan up to " + step.origin().alias() + " ==\n" + plan
                    + (description.isEmpty() ? "" : "then " + description + "\n"));
            return session.context().emptyRDD();
        });
    }

    /** UnsafeRows as a Dataset. If more work of ours takes them as they are, Catalyst never sees them. */
    Dataset<Row> enterInBytes(StructType schema, long bytes, Supplier<JavaRDD<InternalRow>> rows) {
        Dataset<Row> dataset = enter(schema, bytes, rows);
        inBytesAlready.put(dataset, rows);
        return dataset;
    }

    Dataset<Row> enter(StructType schema, long bytes, Supplier<JavaRDD<InternalRow>> rows) {
        return SparkInternals.dataset(session.spark(), schema, bytes, rows);
    }

    @SuppressWarnings("unchecked") // Spark's plans give UnsafeRows.
    static JavaRDD<UnsafeRow> inBytes(JavaRDD<InternalRow> rows) {
        return (JavaRDD<UnsafeRow>) (JavaRDD<?>) rows;
    }

    @SuppressWarnings("unchecked") // An RDD only gives its rows.
    static JavaRDD<InternalRow> asRows(JavaRDD<UnsafeRow> rows) {
        return (JavaRDD<InternalRow>) (JavaRDD<?>) rows;
    }
}

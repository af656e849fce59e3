package io.pigonspark.spark.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Finds the rows that have no partner on the other side, in one shuffle that sorts possible partners next to each other. */
record Unpaired(RowSyntax syntax, Tolerance tolerance) implements Serializable {
    private static final StructType SORTED = StructType.fromDDL("skeleton long, measure double, row binary, sign int");

    /**
     * A row, with how many more times the left has it than the right. A count of rows that have been paired by the
     * tolerance has no row.
     */
    @DefaultSerializer(JavaSerializer.class)
    record Surplus(@Nullable String row, long count) implements Serializable {}

    JavaRDD<Surplus> of(Session session, JavaRDD<String> left, JavaRDD<String> right, int tasks) {
        JavaRDD<InternalRow> both = left.map(row -> sortable(row, 1)).union(right.map(row -> sortable(row, -1)));
        Dataset<Row> sorted = SparkInternals.dataset(session.spark(), SORTED, Long.MAX_VALUE, () -> both)
                .repartition(tasks, functions.col("skeleton"))
                .sortWithinPartitions("skeleton", "measure", "row");
        return SparkInternals.rows(sorted).mapPartitions(Runs::new);
    }

    private InternalRow sortable(String row, int sign) {
        Value fields = tolerance.isExact() ? new Value(Value.Shape.TEXT, row, List.of()) : syntax.parse(row);
        return Values.row(
                MurmurHash3.hash128x64(fields.skeleton().getBytes(UTF_8))[0],
                fields.firstMeasure(),
                row.getBytes(UTF_8),
                sign);
    }

    /** Takes the sorted rows one run of possible partners at a time. */
    private final class Runs implements Iterator<Surplus> {
        private final Iterator<InternalRow> sorted;
        private final Deque<Surplus> found = new ArrayDeque<>();
        private final List<Surplus> run = new ArrayList<>();
        private long skeleton;
        private double measure;
        private long tolerated;

        Runs(Iterator<InternalRow> sorted) {
            this.sorted = sorted;
        }

        @Override
        public boolean hasNext() {
            while (found.isEmpty() && sorted.hasNext()) {
                add(sorted.next());
            }
            if (found.isEmpty()) {
                endRun();
                found.addAll(tolerated == 0 ? List.of() : List.of(new Surplus(null, tolerated)));
                tolerated = 0;
            }
            return !found.isEmpty();
        }

        @Override
        public Surplus next() {
            return hasNext() ? found.pop() : found.element();
        }

        private void add(InternalRow next) {
            String row = new String(next.getBinary(2), UTF_8);
            if (next.getLong(0) != skeleton || tolerance.separates(measure, next.getDouble(1), row.length())) {
                endRun();
            }
            skeleton = next.getLong(0);
            measure = next.getDouble(1);
            long count = next.getInt(3)
                    + (!run.isEmpty() && row.equals(run.get(run.size() - 1).row)
                            ? run.remove(run.size() - 1).count
                            : 0);
            if (count != 0) {
                run.add(new Surplus(row, count));
            }
        }

        private void endRun() {
            if (run.size() <= 1) {
                found.addAll(run);
            } else {
                List<Pairing.Entry> entries = run.stream()
                        .map(row -> new Pairing.Entry(syntax.parse(requireNonNull(row.row)), row.count))
                        .toList();
                Pairing.unpaired(entries, tolerance);
                for (int i = 0; i < run.size(); i++) {
                    tolerated += Math.max(0, run.get(i).count - entries.get(i).surplus);
                    if (entries.get(i).surplus != 0) {
                        found.add(new Surplus(run.get(i).row, entries.get(i).surplus));
                    }
                }
            }
            run.clear();
        }
    }
}

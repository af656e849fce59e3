package io.pigonspark.spark.format.table;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.natural.FromSpark;
import io.pigonspark.spark.format.natural.NaturalRows;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.session.SparkInternals;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A LOAD of a Dataset that Spark makes. Only Spark knows its schema, so planning it starts Spark. */
abstract class DatasetLoad implements Loader {
    /** For a source that does not know its size: what gives Spark's usual 200 partitions. */
    private static final long GUESSED_BYTES = 200 * (64L << 20);

    final Settings settings;
    final Location location;
    private final SourceCalls calls;
    private @Nullable Planned planned;

    private record Planned(StructType natural, long bytes) {}

    DatasetLoad(Settings settings, Location location) {
        this.settings = settings;
        this.location = location;
        this.calls = SourceCalls.loading(settings, location);
    }

    abstract SparkSession spark();

    abstract Dataset<Row> dataset(SparkSession spark);

    abstract Schema schema(StructType natural);

    abstract FromSpark values();

    private synchronized Planned planned() {
        if (planned == null) {
            planned = calls.planning(this::spark, spark -> {
                Dataset<Row> rows = dataset(spark);
                long bytes = SparkInternals.estimatedBytes(rows);
                return new Planned(natural(rows), bytes < Long.MAX_VALUE / 1024 ? bytes : GUESSED_BYTES);
            });
        }
        return planned;
    }

    private static StructType natural(Dataset<Row> rows) {
        return SparkInternals.withDeclaredLengths(rows.schema());
    }

    @Override
    public final String location() {
        return location.path();
    }

    @Override
    public final Untyped untyped() {
        return Untyped.TEXT;
    }

    @Override
    public final Optional<Schema> storedSchema() {
        return Optional.of(schema(planned().natural));
    }

    @Override
    public final boolean reads(Type type) {
        return true;
    }

    @Override
    public final Input open() {
        Planned before = planned();
        return new Input() {
            @Override
            public long bytes() {
                return before.bytes;
            }

            @Override
            public Dataset<Row> read(Session session, Relation.Load load, Map<String, Column> columns) {
                Dataset<Row> rows = calls.explaining(() -> dataset(SourceCalls.prepared(session)));
                StructType natural = natural(rows);
                if (!schema(natural).equals(load.schema())) {
                    throw new ScriptError(
                            ErrorCode.SCHEMA,
                            location.span(),
                            "the columns of '" + location.path() + "' have changed since this LOAD was read",
                            "put `exec;` after the STORE that changes them, and the LOAD after that");
                }
                return new NaturalRows(session, load.origin(), rows, natural, load.schema(), values()).select(columns);
            }
        };
    }
}

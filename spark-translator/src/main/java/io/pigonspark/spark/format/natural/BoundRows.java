package io.pigonspark.spark.format.natural;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.SparkTypes;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** A Dataset of the caller's as the rows of an alias. It is computed in its own session, under its own settings. */
public final class BoundRows implements Loader {
    /** What a partition is taken to hold where Spark knows no size. */
    private static final long PARTITION_BYTES = 64L << 20;

    private final String alias;
    private final Dataset<Row> rows;
    private final StructType natural;
    private final Schema schema;

    public BoundRows(String alias, Dataset<?> dataset) {
        if (dataset.isStreaming()) {
            throw new ScriptError(
                    ErrorCode.INPUT,
                    null,
                    "`" + alias + "` cannot be a streaming Dataset",
                    "bind each batch in foreachBatch");
        }
        this.alias = alias;
        this.natural = dataset.schema();
        this.schema = withPigNames(PigTypes.of(natural, null));
        this.rows = dataset.toDF(IntStream.range(0, natural.size())
                .mapToObj(SparkTypes::fieldName)
                .toArray(String[]::new));
    }

    /** A script cannot write a name such as {@code hours-logged}, so that becomes {@code hours_logged}. */
    private static Schema withPigNames(Schema given) {
        Set<String> taken = given.fields().stream().map(Field::name).collect(Collectors.toCollection(HashSet::new));
        return Schema.of(given.fields().stream()
                .map(field -> {
                    String name = requireNonNull(field.name())
                            .replaceAll("[^\\w:]+", "_")
                            .replaceFirst("^_+", "");
                    return name.matches("[a-zA-Z].*") && taken.add(name) ? new Field(name, field.type()) : field;
                })
                .toList());
    }

    @Override
    public String location() {
        return "the Dataset " + alias;
    }

    @Override
    public Untyped untyped() {
        return Untyped.TEXT;
    }

    @Override
    public Optional<Schema> storedSchema() {
        return Optional.of(schema);
    }

    @Override
    public boolean reads(Type type) {
        return true;
    }

    @Override
    public boolean dependsOn(Path output) {
        return Stream.of(rows.inputFiles()).anyMatch(file -> InputFiles.overlap(new Path(file), output));
    }

    @Override
    public Input open() {
        long bytes = SparkInternals.inputBytes(rows, PARTITION_BYTES);
        return new Input() {
            @Override
            public long bytes() {
                return bytes;
            }

            @Override
            public Dataset<Row> read(Session session, Relation.Load load, Map<String, Column> columns) {
                Dataset<Row> pruned =
                        only(columns.values().stream().map(Column::position).collect(Collectors.toSet()));
                Dataset<Row> ours = SparkInternals.dataset(
                        session.spark(),
                        pruned.schema(),
                        SparkInternals.estimatedBytes(pruned),
                        () -> SparkInternals.rowsInOwnSession(pruned));
                return new NaturalRows(session, load.origin(), ours, natural, schema, new FromSpark()).select(columns);
            }
        };
    }

    /** The other columns are null, so that the Dataset's source need not read them. */
    private Dataset<Row> only(Set<Integer> positions) {
        return rows.select(IntStream.range(0, natural.size())
                .mapToObj(i -> positions.contains(i) || positions.contains(Column.WHOLE_ROW)
                        ? functions.col(SparkTypes.fieldName(i))
                        : functions.lit(null).as(SparkTypes.fieldName(i)))
                .toArray(org.apache.spark.sql.Column[]::new));
    }
}

package io.pigonspark.spark.format.table;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.natural.NaturalRows;
import io.pigonspark.spark.format.natural.NaturalTypes;
import io.pigonspark.spark.format.natural.ToSpark;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** STORE with SparkStorage: any of Spark's data sources, by its name and options. */
public final class SourceStore implements Storer {
    private static final String MODE = "mode";
    private static final String PARTITION_BY = "partitionBy";
    private static final String NEW_ONLY = "errorifexists";

    private final Settings settings;
    private final Location location;
    private final SourceOptions source;
    private final String mode;
    private final Path output;

    public SourceStore(Settings settings, Location location, FunctionSpec spec) {
        this.settings = settings;
        this.location = location;
        this.source = SourceOptions.of(settings, location, spec);
        this.mode = source.get(MODE).orElse(NEW_ONLY).toLowerCase(Locale.ROOT).replaceFirst("^error$", NEW_ONLY);
        if (!List.of(NEW_ONLY, "append", "overwrite", "ignore").contains(mode)) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    "SparkStorage has no mode '" + mode + "'",
                    "the modes are errorifexists, append, overwrite and ignore");
        }
        // Several STOREs may add to one folder. They differ in a fragment, which no comparison of folders sees.
        this.output = source.path()
                .map(path ->
                        mode.equals(NEW_ONLY) ? path : new Path(path.toUri().resolve("#" + UUID.randomUUID())))
                .orElseGet(new TableName(location.path())::asOutput);
    }

    @Override
    public Path path() {
        return output;
    }

    @Override
    public void check(Schema schema) {
        natural(schema);
        source.path()
                .ifPresent(path -> new OutputFolder(
                                settings, new Location(location.span(), path.toString()), !mode.equals(NEW_ONLY))
                        .check());
    }

    /** After a JOIN, a field loses its prefix unless another would then have its name. */
    private StructType natural(Schema schema) {
        StructType full = NaturalTypes.standard(location.span()).of(schema);
        List<String> brief = Stream.of(full.fieldNames())
                .map(name -> name.replaceFirst(".*::", ""))
                .toList();
        List<StructField> fields = new ArrayList<>();
        for (StructField field : full.fields()) {
            String name = brief.get(fields.size());
            fields.add(DataTypes.createStructField(
                    Collections.frequency(brief, name) == 1
                            ? name
                            : field.name().replace("::", "_"),
                    field.dataType(),
                    true));
        }
        return DataTypes.createStructType(fields);
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        SourceCalls.prepared(session);
        StructType natural = natural(schema);
        JavaRDD<InternalRow> converted = new ToSpark().rows(rows, schema, natural, settings.zone());
        // An overwrite may delete what the rows are read from, and a database takes each task's rows as they come.
        if (!mode.equals("overwrite") && !source.isJdbc()) {
            return write(session, converted, natural);
        }
        JavaRDD<InternalRow> whole = converted.map(InternalRow::copy).persist(StorageLevel.MEMORY_AND_DISK());
        try {
            whole.count();
            return write(session, whole, natural);
        } finally {
            whole.unpersist(false);
        }
    }

    private long write(Session session, JavaRDD<InternalRow> rows, StructType natural) throws IOException {
        CountedRows counted = new CountedRows(session, rows);
        DataFrameWriter<Row> writer = NaturalRows.dataset(session, counted.rows(), natural)
                .write()
                .format(source.format())
                .mode(mode)
                .options(source.without(MODE, PARTITION_BY));
        source.get(PARTITION_BY)
                .ifPresent(columns -> writer.partitionBy(columns.trim().split("\\s*,\\s*")));
        Path folder = source.path().orElse(null);
        boolean isNew =
                folder != null && !folder.getFileSystem(settings.hadoop()).exists(folder);
        try {
            return SourceCalls.storing(settings, location).explaining(() -> {
                writer.save();
                return counted.total();
            });
        } catch (RuntimeException e) {
            // Spark leaves the folder of a failed job behind.
            if (folder != null && isNew) {
                folder.getFileSystem(settings.hadoop()).delete(folder, true);
            }
            throw e;
        }
    }

    @Override
    public boolean writesOnlyItsFolder() {
        return source.path().isPresent()
                && !source.isJdbc()
                && List.of("csv", "json", "text", "parquet", "orc", "avro").contains(source.format());
    }
}

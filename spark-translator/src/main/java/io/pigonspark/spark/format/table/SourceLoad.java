package io.pigonspark.spark.format.table;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.natural.FromSpark;
import io.pigonspark.spark.format.natural.PigTypes;
import io.pigonspark.spark.session.Settings;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** LOAD with SparkStorage: any of Spark's data sources, by its name and options. */
public final class SourceLoad extends DatasetLoad {
    private static final String SCHEMA = "schema";

    private final SourceOptions source;

    public SourceLoad(Settings settings, Location location, FunctionSpec spec) {
        super(settings, location);
        this.source = SourceOptions.of(settings, location, spec);
    }

    @Override
    SparkSession spark() {
        return settings.sparkAccess().provider().session();
    }

    @Override
    Dataset<Row> dataset(SparkSession spark) {
        DataFrameReader reader = spark.read().format(source.format()).options(source.without(SCHEMA));
        return source.get(SCHEMA).map(reader::schema).orElse(reader).load();
    }

    @Override
    Schema schema(StructType natural) {
        return PigTypes.of(natural, location.span());
    }

    @Override
    FromSpark values() {
        return new FromSpark();
    }

    @Override
    public boolean dependsOn(Path output) {
        return source.path()
                .map(path -> InputFiles.overlap(path, output))
                // A query can read any table.
                .orElseGet(() -> TableName.isTable(output));
    }
}

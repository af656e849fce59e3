package io.pigonspark.spark.format;

import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.format.columnar.OrcLoad;
import io.pigonspark.spark.format.columnar.OrcStore;
import io.pigonspark.spark.format.columnar.ParquetLoad;
import io.pigonspark.spark.format.columnar.ParquetStore;
import io.pigonspark.spark.format.table.SourceLoad;
import io.pigonspark.spark.format.table.SourceStore;
import io.pigonspark.spark.format.table.TableLoad;
import io.pigonspark.spark.format.table.TableStore;
import java.util.Map;

/** The formats and tables that Spark's own data sources read and write. */
final class SparkFormats implements FormatFamily {
    @Override
    public Map<String, Binder<Loader>> loaders() {
        return byName("Loader", OrcLoad::new, ParquetLoad::new, TableLoad::new, SourceLoad::new);
    }

    @Override
    public Map<String, Binder<Storer>> storers() {
        return byName("Storer", OrcStore::new, ParquetStore::new, TableStore::new, SourceStore::new);
    }

    /** Parquet and HCatalog each changed their package once, and scripts use both. */
    private static <T> Map<String, Binder<T>> byName(
            String role, Binder<T> orc, Binder<T> parquet, Binder<T> table, Binder<T> source) {
        return Map.ofEntries(
                Map.entry(Catalog.BUILT_IN + "OrcStorage", orc),
                Map.entry("org.apache.parquet.pig.Parquet" + role, parquet),
                Map.entry("parquet.pig.Parquet" + role, parquet),
                Map.entry("org.apache.hive.hcatalog.pig.HCat" + role, table),
                Map.entry("org.apache.hcatalog.pig.HCat" + role, table),
                Map.entry(Catalog.BUILT_IN + "SparkStorage", source));
    }
}

package io.pigonspark.spark.format;

import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.format.columnar.OrcLoad;
import io.pigonspark.spark.format.columnar.OrcStore;
import io.pigonspark.spark.format.columnar.ParquetLoad;
import io.pigonspark.spark.format.columnar.ParquetStore;
import java.util.Map;

/** The formats and tables that Spark's own data sources read and write. */
final class SparkFormats implements FormatFamily {
    @Override
    public Map<String, Binder<Loader>> loaders() {
        return Map.of(
                Catalog.BUILT_IN + "OrcStorage",
                OrcLoad::new,
                "org.apache.parquet.pig.ParquetLoader",
                ParquetLoad::new,
                "parquet.pig.ParquetLoader",
                ParquetLoad::new);
    }

    @Override
    public Map<String, Binder<Storer>> storers() {
        return Map.of(
                Catalog.BUILT_IN + "OrcStorage",
                OrcStore::new,
                "org.apache.parquet.pig.ParquetStorer",
                ParquetStore::new,
                "parquet.pig.ParquetStorer",
                ParquetStore::new);
    }
}

package io.pigonspark.spark.format;

import java.util.Map;

/** The formats and tables that Spark's own data sources read and write. */
final class SparkFormats implements FormatFamily {
    @Override
    public Map<String, Binder<Loader>> loaders() {
        return Map.of();
    }

    @Override
    public Map<String, Binder<Storer>> storers() {
        return Map.of();
    }
}

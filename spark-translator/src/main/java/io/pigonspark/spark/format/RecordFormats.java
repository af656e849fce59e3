package io.pigonspark.spark.format;

import java.util.Map;

/** The formats of Pig's libraries that are read and written a record at a time. */
final class RecordFormats implements FormatFamily {
    @Override
    public Map<String, Binder<Loader>> loaders() {
        return Map.of();
    }

    @Override
    public Map<String, Binder<Storer>> storers() {
        return Map.of();
    }
}

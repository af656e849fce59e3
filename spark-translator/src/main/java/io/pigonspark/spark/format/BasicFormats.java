package io.pigonspark.spark.format;

import static io.pigonspark.planner.analysis.Catalog.BUILT_IN;

import io.pigonspark.spark.format.binary.BinaryLoad;
import io.pigonspark.spark.format.binary.BinaryStore;
import io.pigonspark.spark.format.json.JsonLoad;
import io.pigonspark.spark.format.json.JsonStore;
import io.pigonspark.spark.format.text.TextLoad;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.format.text.TextStore;
import java.util.Map;

/** Pig's own text, JSON and binary formats. */
final class BasicFormats implements FormatFamily {
    @Override
    public Map<String, Binder<Loader>> loaders() {
        return Map.of(
                BUILT_IN + "PigStorage",
                        (settings, location, spec) -> new TextLoad(settings, location, TextOptions.pigStorage(spec)),
                BUILT_IN + "TextLoader",
                        (settings, location, spec) -> new TextLoad(settings, location, TextOptions.textLoader(spec)),
                BUILT_IN + "JsonLoader", JsonLoad::new,
                BUILT_IN + "BinStorage", (settings, location, spec) -> new BinaryLoad(settings, location));
    }

    @Override
    public Map<String, Binder<Storer>> storers() {
        return Map.of(
                BUILT_IN + "PigStorage",
                        (settings, location, spec) -> new TextStore(settings, location, TextOptions.pigStorage(spec)),
                BUILT_IN + "JsonStorage", (settings, location, spec) -> new JsonStore(settings, location),
                BUILT_IN + "BinStorage", (settings, location, spec) -> new BinaryStore(settings, location));
    }
}

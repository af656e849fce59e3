package io.pigonspark.spark.format;

import io.pigonspark.spark.format.json.JsonMapLoad;
import io.pigonspark.spark.format.multi.MultiStore;
import io.pigonspark.spark.format.sequence.SequenceLoad;
import io.pigonspark.spark.format.text.CsvOptions;
import io.pigonspark.spark.format.text.TextLoad;
import io.pigonspark.spark.format.text.TextStore;
import java.util.Map;

/** The formats of Pig's libraries that are read and written a record at a time. */
final class RecordFormats implements FormatFamily {
    private static final String PIGGYBANK = "org.apache.pig.piggybank.storage.";

    @Override
    public Map<String, Binder<Loader>> loaders() {
        return Map.of(
                PIGGYBANK + "CSVExcelStorage",
                (settings, location, spec) ->
                        new TextLoad(settings, location, CsvOptions.of(spec).text()),
                PIGGYBANK + "CSVLoader",
                (settings, location, spec) -> new TextLoad(settings, location, CsvOptions.csvLoader(spec)),
                PIGGYBANK + "SequenceFileLoader",
                SequenceLoad::new,
                "com.twitter.elephantbird.pig.load.JsonLoader",
                JsonMapLoad::new);
    }

    @Override
    public Map<String, Binder<Storer>> storers() {
        return Map.of(
                PIGGYBANK + "CSVExcelStorage",
                (settings, location, spec) -> new TextStore(settings, location, CsvOptions.of(spec)),
                PIGGYBANK + "MultiStorage",
                MultiStore::new);
    }
}

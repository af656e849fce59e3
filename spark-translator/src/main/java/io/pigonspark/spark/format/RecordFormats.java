package io.pigonspark.spark.format;

import static io.pigonspark.planner.analysis.Catalog.BUILT_IN;

import io.pigonspark.spark.format.avro.AvroLoad;
import io.pigonspark.spark.format.avro.AvroStore;
import io.pigonspark.spark.format.avro.BuiltInDialect;
import io.pigonspark.spark.format.avro.PiggybankDialect;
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
                JsonMapLoad::new,
                BUILT_IN + "AvroStorage",
                (settings, location, spec) -> new AvroLoad(settings, location, new BuiltInDialect(settings, spec)),
                PIGGYBANK + "avro.AvroStorage",
                (settings, location, spec) -> new AvroLoad(settings, location, new PiggybankDialect(settings, spec)));
    }

    @Override
    public Map<String, Binder<Storer>> storers() {
        return Map.of(
                PIGGYBANK + "CSVExcelStorage",
                (settings, location, spec) -> new TextStore(settings, location, CsvOptions.of(spec)),
                PIGGYBANK + "MultiStorage",
                MultiStore::new,
                BUILT_IN + "AvroStorage",
                (settings, location, spec) ->
                        new AvroStore(settings, location, spec, new BuiltInDialect(settings, spec)),
                PIGGYBANK + "avro.AvroStorage",
                (settings, location, spec) ->
                        new AvroStore(settings, location, spec, new PiggybankDialect(settings, spec)));
    }
}

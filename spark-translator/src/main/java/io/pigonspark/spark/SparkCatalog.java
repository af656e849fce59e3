package io.pigonspark.spark;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.spark.format.Formats;
import io.pigonspark.spark.function.Builtins;
import io.pigonspark.spark.session.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions and formats that run on Spark. Looking them up starts nothing. */
public final class SparkCatalog implements Catalog {
    private final Settings settings;

    public SparkCatalog(Settings settings) {
        this.settings = settings;
    }

    @Override
    public Optional<String> setting(String key) {
        return settings.get(key);
    }

    @Override
    public PigFunction function(FunctionSpec spec) {
        return Builtins.find(spec);
    }

    @Override
    public Source source(Location location, @Nullable FunctionSpec loader) {
        return new Formats(settings).loader(location, loader);
    }
}

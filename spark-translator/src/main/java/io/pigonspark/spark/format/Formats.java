package io.pigonspark.spark.format;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.format.binary.BinaryLoad;
import io.pigonspark.spark.format.binary.BinaryStore;
import io.pigonspark.spark.format.json.JsonLoad;
import io.pigonspark.spark.format.json.JsonStore;
import io.pigonspark.spark.format.text.TextLoad;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.format.text.TextStore;
import io.pigonspark.spark.session.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the loader or storer that a USING clause names. */
public final class Formats {

    private final Settings settings;

    public Formats(Settings settings) {
        this.settings = settings;
    }

    public Loader loader(Location location, @Nullable FunctionSpec using) {
        FunctionSpec spec = using != null ? using : standard(location, "pig.default.load.func");
        return switch (Catalog.shortName(spec)) {
            case "PigStorage" -> new TextLoad(settings, location, TextOptions.pigStorage(spec));
            case "TextLoader" -> new TextLoad(settings, location, TextOptions.textLoader(spec));
            case "JsonLoader" -> new JsonLoad(settings, location, spec);
            case "BinStorage" -> new BinaryLoad(settings, location);
            default -> throw unknown(spec, "loader", List.of("PigStorage", "TextLoader", "JsonLoader", "BinStorage"));
        };
    }

    public Storer storer(Location location, @Nullable FunctionSpec using) {
        FunctionSpec spec = using != null ? using : standard(location, "pig.default.store.func");
        return switch (Catalog.shortName(spec)) {
            case "PigStorage" -> new TextStore(settings, location, TextOptions.pigStorage(spec));
            case "JsonStorage" -> new JsonStore(settings, location);
            case "BinStorage" -> new BinaryStore(settings, location);
            default -> throw unknown(spec, "storer", List.of("PigStorage", "JsonStorage", "BinStorage"));
        };
    }

    private FunctionSpec standard(Location location, String property) {
        return new FunctionSpec(location.span(), settings.get(property).orElse("PigStorage"), List.of());
    }

    private static ScriptError unknown(FunctionSpec spec, String role, List<String> known) {
        return new ScriptError(
                ErrorCode.UNKNOWN_FUNCTION,
                spec.span(),
                "the " + role + " `" + spec.name() + "` is unknown or not supported",
                Spelling.suggest(Catalog.shortName(spec), known)
                        .orElse("the " + role + "s are " + String.join(", ", known)));
    }
}

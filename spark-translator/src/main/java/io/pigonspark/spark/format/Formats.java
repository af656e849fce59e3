package io.pigonspark.spark.format;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.syntax.FunctionSpec;
import java.util.List;
import io.pigonspark.parser.syntax.Location;
import org.jspecify.annotations.Nullable;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.spark.format.text.TextLoad;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.format.text.TextStore;
/** Finds the loader or storer that a USING clause names. */
public final class Formats {
    private static final String PACKAGE = "org.apache.pig.builtin.";

    private final Settings settings;

    public Formats(Settings settings) {
        this.settings = settings;
    }

    public Loader loader(Location location, @Nullable FunctionSpec using) {
        FunctionSpec spec = using != null ? using : standard(location, "pig.default.load.func");
        return switch (shortName(spec)) {
            case "PigStorage" -> new TextLoad(settings, location, TextOptions.pigStorage(spec));
            case "TextLoader" -> new TextLoad(settings, location, TextOptions.textLoader(spec));
            default -> throw unknown(spec, "loader", List.of("PigStorage", "TextLoader"));
        };
    }

    public Storer storer(Location location, @Nullable FunctionSpec using) {
        FunctionSpec spec = using != null ? using : standard(location, "pig.default.store.func");
        if (!shortName(spec).equals("PigStorage")) {
            throw unknown(spec, "storer", List.of("PigStorage"));
        }
        return new TextStore(settings, location, TextOptions.pigStorage(spec));
    }

    private FunctionSpec standard(Location location, String property) {
        return new FunctionSpec(location.span(), settings.get(property).orElse("PigStorage"), List.of());
    }

    private static String shortName(FunctionSpec spec) {
        return spec.name().startsWith(PACKAGE) ? spec.name().substring(PACKAGE.length()) : spec.name();
    }

    private static ScriptError unknown(FunctionSpec spec, String role, List<String> known) {
        return new ScriptError(
                ErrorCode.UNKNOWN_FUNCTION, spec.span(), "the " + role + " `" + spec.name() + "` is unknown or not supported",
                Spelling.suggest(shortName(spec), known).orElse("the " + role + "s are " + String.join(", ", known)));
    }
}

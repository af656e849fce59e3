package io.pigonspark.spark.format;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.session.Settings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the loader or storer that a USING clause names. */
public final class Formats {
    private static final List<FormatFamily> FAMILIES =
            List.of(new BasicFormats(), new RecordFormats(), new SparkFormats());

    private final Settings settings;

    public Formats(Settings settings) {
        this.settings = settings;
    }

    public Loader loader(Location location, @Nullable FunctionSpec using) {
        return find(
                FormatFamily::loaders,
                "loader",
                location,
                using != null ? using : standard(location, "pig.default.load.func"));
    }

    public Storer storer(Location location, @Nullable FunctionSpec using) {
        return find(
                FormatFamily::storers,
                "storer",
                location,
                using != null ? using : standard(location, "pig.default.store.func"));
    }

    private <T> T find(
            Function<FormatFamily, Map<String, FormatFamily.Binder<T>>> members,
            String role,
            Location location,
            FunctionSpec spec) {
        Map<String, FormatFamily.Binder<T>> known = new TreeMap<>();
        FAMILIES.forEach(family -> known.putAll(members.apply(family)));
        FormatFamily.Binder<T> binder = known.getOrDefault(spec.name(), known.get(Catalog.BUILT_IN + spec.name()));
        if (binder == null) {
            throw new ScriptError(
                    ErrorCode.UNKNOWN_FUNCTION,
                    spec.span(),
                    "the " + role + " `" + spec.name() + "` is unknown or not supported",
                    Spelling.suggest(
                                    Catalog.shortName(spec),
                                    known.keySet().stream()
                                            .map(name -> name.replace(Catalog.BUILT_IN, ""))
                                            .toList())
                            .orElse(null));
        }
        return binder.bind(settings, location, spec);
    }

    private FunctionSpec standard(Location location, String property) {
        return new FunctionSpec(location.span(), settings.get(property).orElse("PigStorage"), List.of());
    }
}

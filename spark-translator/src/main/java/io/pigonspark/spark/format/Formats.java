package io.pigonspark.spark.format;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.session.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loaders and storers that we run ourselves, by the full names of the classes that they stand for. */
public final class Formats {
    private static final List<FormatFamily> FAMILIES =
            List.of(new BasicFormats(), new RecordFormats(), new SparkFormats());

    private final Settings settings;

    public Formats(Settings settings) {
        this.settings = settings;
    }

    /** The loader of a USING clause, or without one the default. */
    public static FunctionSpec loaderOf(Settings settings, Location location, @Nullable FunctionSpec using) {
        return using != null ? using : standard(settings, location, "pig.default.load.func");
    }

    public static FunctionSpec storerOf(Settings settings, Location location, @Nullable FunctionSpec using) {
        return using != null ? using : standard(settings, location, "pig.default.store.func");
    }

    private static FunctionSpec standard(Settings settings, Location location, String property) {
        return new FunctionSpec(location.span(), settings.get(property).orElse("PigStorage"), List.of());
    }

    public boolean hasLoader(String className) {
        return FAMILIES.stream().anyMatch(family -> family.loaders().containsKey(className));
    }

    public boolean hasStorer(String className) {
        return FAMILIES.stream().anyMatch(family -> family.storers().containsKey(className));
    }

    /** The full names of all loaders and storers. */
    public List<String> classNames() {
        return FAMILIES.stream()
                .flatMap(
                        family -> Stream.concat(family.loaders().keySet().stream(), family.storers().keySet().stream()))
                .sorted()
                .toList();
    }

    public Optional<Loader> loader(String className, Location location, FunctionSpec using) {
        return find(FormatFamily::loaders, className, location, using);
    }

    public Optional<Storer> storer(String className, Location location, FunctionSpec using) {
        return find(FormatFamily::storers, className, location, using);
    }

    private <T> Optional<T> find(
            Function<FormatFamily, Map<String, FormatFamily.Binder<T>>> members,
            String className,
            Location location,
            FunctionSpec spec) {
        return FAMILIES.stream()
                .flatMap(family -> Stream.ofNullable(members.apply(family).get(className)))
                .findFirst()
                .map(binder -> binder.bind(settings, location, spec));
    }
}

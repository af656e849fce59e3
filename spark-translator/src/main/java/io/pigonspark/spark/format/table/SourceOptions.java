package io.pigonspark.spark.format.table;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.session.Settings;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;

/**
 * The arguments of SparkStorage, with its location made into the option that the format takes it as.
 *
 * @param path the location, if that is in a file system
 */
record SourceOptions(String format, Map<String, String> options, Optional<Path> path) {
    private static final String EXAMPLE = "for example: SparkStorage('csv', 'header=true', 'sep=;')";

    static SourceOptions of(Settings settings, Location location, FunctionSpec spec) {
        List<String> arguments = spec.arguments();
        if (arguments.isEmpty() || !arguments.get(0).matches("[\\w.$-]+")) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, spec.span(), "SparkStorage takes the name of a Spark format first", EXAMPLE);
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 1; i < arguments.size(); i++) {
            String[] option = arguments.get(i).split("=", 2);
            if (option.length < 2 || option[0].isBlank()) {
                // It could be a password, so it is not quoted.
                throw new ScriptError(
                        ErrorCode.ARGUMENT,
                        spec.span(),
                        "argument " + (i + 1) + " of SparkStorage is not key=value",
                        EXAMPLE);
            }
            options.put(option[0].trim(), option[1]);
        }
        String format = arguments.get(0);
        String place = location.path();
        Optional<Path> path = Optional.empty();
        if (format.equalsIgnoreCase("jdbc")) {
            if (place.startsWith("jdbc:")) {
                throw new ScriptError(
                        ErrorCode.ARGUMENT,
                        location.span(),
                        "the location of a JDBC source is its table",
                        "give the address as an option: SparkStorage('jdbc', 'url=jdbc:...')");
            }
            if (!options.containsKey("query")) {
                options.putIfAbsent("dbtable", place);
            }
        } else if (format.equalsIgnoreCase("iceberg") && !place.contains("/")) {
            options.put("path", place);
        } else if (!place.isEmpty()) {
            path = Optional.of(settings.resolve(place, location.span()));
            options.put("path", path.get().toString());
        }
        return new SourceOptions(format, options, path);
    }

    /** An option that Spark takes through a method of its own. */
    Optional<String> get(String key) {
        return Optional.ofNullable(options.get(key));
    }

    /** The options for Spark, whose jars must be in place. */
    Map<String, String> without(String... keys) {
        Map<String, String> rest = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rest.putAll(options);
        List.of(keys).forEach(rest::remove);
        if (isJdbc() && !rest.containsKey("driver")) {
            get("url").flatMap(SourceOptions::driverFor).ifPresent(driver -> rest.put("driver", driver));
        }
        return rest;
    }

    boolean isJdbc() {
        return format.equalsIgnoreCase("jdbc");
    }

    /** Spark asks DriverManager, which hides the drivers of jars that came after the JVM's start. */
    private static Optional<String> driverFor(String url) {
        try {
            for (Driver driver : ServiceLoader.load(Driver.class)) {
                if (driver.acceptsURL(url)) {
                    return Optional.of(driver.getClass().getName());
                }
            }
            return Optional.empty();
        } catch (SQLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    public String toString() {
        // The options can hold passwords.
        return format;
    }
}

package io.pigonspark.spark.format;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.session.Settings;
import java.util.Map;

/** Some loaders and storers that we run ourselves, under the class names that scripts know them by. */
public interface FormatFamily {
    /** Binds a USING clause to its location. */
    interface Binder<T> {
        T bind(Settings settings, Location location, FunctionSpec spec);
    }

    /** By full class name. One in {@code org.apache.pig.builtin} answers to its short name too. */
    Map<String, Binder<Loader>> loaders();

    Map<String, Binder<Storer>> storers();
}

package io.pigonspark.spark.format.records;

import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.session.Settings;
import org.apache.hadoop.fs.Path;

/** A loader whose location is a list of paths and globs. */
public abstract class FileLoader implements Loader {
    protected final InputFiles files;
    private final Location location;

    protected FileLoader(Settings settings, Location location) {
        this.files = new InputFiles(settings, location);
        this.location = location;
    }

    @Override
    public final String location() {
        return location.path();
    }

    @Override
    public final boolean dependsOn(Path output) {
        return files.overlap(output);
    }
}

package io.pigonspark.spark.format.text;

import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.SchemaFile;
import io.pigonspark.spark.session.Settings;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** LOAD with PigStorage, TextLoader or a loader of CSV. */
public final class TextLoad implements Loader {
    private static final Set<Type> NUMBERS =
            Set.of(ScalarType.INT, ScalarType.LONG, ScalarType.FLOAT, ScalarType.DOUBLE);

    private final Settings settings;
    private final Location location;
    private final TextOptions options;
    private final InputFiles files;

    public TextLoad(Settings settings, Location location, TextOptions options) {
        this.settings = settings;
        this.location = location;
        this.options = options;
        this.files = new InputFiles(settings, location);
    }

    @Override
    public String location() {
        return location.path();
    }

    @Override
    public Untyped untyped() {
        return options.wholeLines() ? new Untyped.LoaderBytes(Untyped.Caster.LINES) : Untyped.TEXT;
    }

    public boolean takesSchemaFile() {
        return !options.has(TextOptions.Flag.NO_SCHEMA);
    }

    @Override
    public Optional<Schema> storedSchema() {
        if (!takesSchemaFile()) {
            return Optional.empty();
        }
        return files.sidecar(SchemaFile.NAME)
                .map(file -> SchemaFile.read(file, settings.hadoop(), location.span()))
                .filter(schema -> !schema.isOpen())
                .map(this::tagged);
    }

    private Schema tagged(Schema stored) {
        String tag = options.has(TextOptions.Flag.TAG_FILE)
                ? "INPUT_FILE_NAME"
                : options.has(TextOptions.Flag.TAG_PATH) ? "INPUT_FILE_PATH" : null;
        return tag == null
                ? stored
                : Schema.of(Stream.concat(Stream.of(new Field(tag, ScalarType.CHARARRAY)), stored.fields().stream())
                        .toList());
    }

    @Override
    public boolean reads(Type type) {
        return type == ScalarType.CHARARRAY || (!options.wholeLines() && NUMBERS.contains(type));
    }

    @Override
    public boolean dependsOn(Path output) {
        return files.overlap(output);
    }

    @Override
    public Input open() {
        return new TextInput(location.path(), files.list(), options);
    }
}

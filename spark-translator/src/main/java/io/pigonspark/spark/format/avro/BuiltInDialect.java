package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.generic.GenericContainer;
import org.apache.hadoop.fs.FileStatus;

/** Pig's own AvroStorage: {@code AvroStorage('schema or record name', 'options')}. */
public final class BuiltInDialect extends Dialect {
    private final Settings settings;
    private final FunctionSpec spec;
    private final String schemaOrName;
    private final Map<String, String> options;

    public BuiltInDialect(Settings settings, FunctionSpec spec) {
        List<String> arguments = Arguments.filled(spec, 0, "", "");
        this.settings = settings;
        this.spec = spec;
        this.schemaOrName = arguments.get(0);
        this.options = Arguments.options(
                spec,
                arguments.get(1),
                List.of("r", "allowrecursive", "d", "doublecolons"),
                List.of("n", "namespace", "f", "schemafile", "e", "examplefile", "c", "schemaclass"));
    }

    private Optional<String> option(String letter, String word) {
        return Optional.ofNullable(options.getOrDefault(letter, options.get(word)));
    }

    @Override
    Optional<Input> input(InputFiles files) {
        Schema schema = named().or(this::argument).orElseGet(() -> ofNewestFile(files));
        return Optional.of(new Input(schema, false, false));
    }

    @Override
    List<Field> fields(Schema schema) {
        return new BuiltInTypes(spec, option("r", "allowrecursive").isPresent()).fields(schema);
    }

    @Override
    Output output(TupleType row) {
        Schema schema = named().or(() -> schemaOrName.matches("(?s)\\s*[{\\[\"].*")
                        ? Optional.of(AvroSchemas.ofArgument(schemaOrName, spec))
                        : Optional.empty())
                .orElseGet(() -> new BuiltInSchemas(
                                spec, option("d", "doublecolons").isPresent())
                        .of(
                                row,
                                schemaOrName.isEmpty() ? "pig_output" : schemaOrName,
                                option("n", "namespace").orElse(null)));
        return new Output(schema, false, new Encoders(false, true), CodecFactory.DEFAULT_DEFLATE_LEVEL);
    }

    /** What is no schema is the name of a record, which a LOAD has no use for. */
    private Optional<Schema> argument() {
        try {
            return Optional.of(AvroSchemas.parse(schemaOrName));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The schema that an option names, which comes before the one in the first argument. */
    private Optional<Schema> named() {
        return schemaFile()
                .or(() -> option("c", "schemaclass").map(this::ofClass))
                .or(this::example);
    }

    private Schema ofClass(String name) {
        try {
            return Class.forName(name, true, settings.userCode().loader())
                    .asSubclass(GenericContainer.class)
                    .getConstructor()
                    .newInstance()
                    .getSchema();
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw Arguments.error(
                    spec,
                    "cannot take a schema from the class " + name + ": " + Causes.describe(e),
                    "REGISTER the jar of a class that Avro generated, or name a schema file with -f");
        }
    }

    private Optional<Schema> schemaFile() {
        return option("f", "schemafile")
                .map(path -> AvroSchemas.ofSchemaFile(settings.resolve(path, spec.span()), settings.hadoop(), spec));
    }

    private Optional<Schema> example() {
        return option("e", "examplefile")
                .map(path -> ofNewestFile(new InputFiles(settings, new Location(spec.span(), path))));
    }

    private Schema ofNewestFile(InputFiles files) {
        FileStatus file = newest(files, files.matches())
                .orElseThrow(() -> new ScriptError(
                        ErrorCode.INPUT,
                        spec.span(),
                        "there is no file in '" + files.location() + "' to take an Avro schema from",
                        "give the schema as the first argument"));
        return AvroSchemas.ofDataFile(file.getPath(), settings.hadoop(), spec);
    }

    /** Pig goes into the newest folder first, even if another holds a newer file. */
    private static Optional<FileStatus> newest(InputFiles files, List<FileStatus> entries) {
        return entries.stream()
                .sorted(Comparator.comparingLong(FileStatus::getModificationTime)
                        .reversed())
                .map(entry -> entry.isDirectory() ? newest(files, files.inside(entry)) : Optional.of(entry))
                .flatMap(Optional::stream)
                .findFirst();
    }
}

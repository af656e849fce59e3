package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.session.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Piggybank's AvroStorage. */
public final class PiggybankDialect extends Dialect {
    private final Settings settings;
    private final FunctionSpec spec;
    private final PiggybankOptions options;

    public PiggybankDialect(Settings settings, FunctionSpec spec) {
        this.settings = settings;
        this.spec = spec;
        this.options = new PiggybankOptions(spec);
    }

    @Override
    Optional<Input> input(InputFiles files) {
        boolean merges = options.has("multiple_schemas");
        return given().or(() -> merges ? merged(files) : ofData(files))
                .map(schema -> new Input(schema, merges, options.has("ignore_bad_files")));
    }

    @Override
    List<Field> fields(Schema schema) {
        return new PiggybankTypes(spec).fields(schema);
    }

    @Override
    Output output(TupleType row) {
        Schema schema = given().or(() -> options.get("same").flatMap(path -> ofData(at(path))))
                .orElseGet(() -> new PiggybankSchemas(spec).of(row, options, this::definitions));
        return new Output(
                schema,
                describesFirstField(schema, row),
                new Encoders(true, options.has("no_schema_check")),
                Deflater.BEST_SPEED);
    }

    /** A row of one field is written as that field, unless the schema has a record around it. */
    private static boolean describesFirstField(Schema schema, TupleType row) {
        if (row.schema().fields().size() != 1 || row.schema().typeAt(0).kind() != Kind.TUPLE) {
            return false;
        }
        Schema root = AvroSchemas.withoutNull(schema);
        return root.getType() != Schema.Type.RECORD
                || root.getFields().size() != 1
                || AvroSchemas.withoutNull(root.getFields().get(0).schema()).getType() != Schema.Type.RECORD
                || (row.schema().typeAt(0) instanceof TupleType tuple && describesFirstField(schema, tuple));
    }

    private Optional<Schema> given() {
        return options.get("schema")
                .map(json -> AvroSchemas.ofArgument(json, spec))
                .or(() -> options.get("schema_uri").map(this::ofSchemaFile));
    }

    /** The schema whose parts {@code def:} names. */
    private Schema definitions() {
        return options.get("data")
                .flatMap(path -> ofData(at(path)))
                .or(() -> options.get("schema_file").map(this::ofSchemaFile))
                .orElseThrow(() -> Arguments.error(
                        spec,
                        "has no schema to look 'def:' up in",
                        "name an existing file with 'data' or 'schema_file'"));
    }

    private InputFiles at(String path) {
        return new InputFiles(settings, new Location(spec.span(), path));
    }

    /** Of a folder, Pig reads the last file. */
    private Schema ofSchemaFile(String path) {
        Path file = at(path).list().stream()
                .map(FileStatus::getPath)
                .reduce((earlier, later) -> later)
                .orElseGet(() -> settings.resolve(path, spec.span()));
        return AvroSchemas.ofSchemaFile(file, settings.hadoop(), spec);
    }

    private Optional<Schema> merged(InputFiles files) {
        return files.exist()
                ? new SchemaMerger(spec)
                        .merge(inHashOrder(files.list())
                                .map(this::ofFile)
                                .distinct()
                                .toList())
                : Optional.empty();
    }

    private Optional<Schema> ofData(InputFiles files) {
        return files.exist()
                ? inHashOrder(files.matches())
                        .flatMap(match -> ofEntry(files, match).stream())
                        .findFirst()
                : Optional.empty();
    }

    /** Pig keeps the paths in a HashSet, whose order decides that of merged fields. */
    private static Stream<FileStatus> inHashOrder(List<FileStatus> entries) {
        Map<Path, FileStatus> hashed = new HashMap<>();
        entries.forEach(entry -> hashed.put(entry.getPath(), entry));
        return hashed.values().stream();
    }

    /** A folder of files has the schema of its last. In one that holds folders, all entries must agree. */
    private Optional<Schema> ofEntry(InputFiles files, FileStatus entry) {
        if (!entry.isDirectory()) {
            return Optional.of(ofFile(entry));
        }
        List<FileStatus> children = files.inside(entry);
        if (children.stream().noneMatch(FileStatus::isDirectory)) {
            return children.stream().reduce((earlier, later) -> later).map(this::ofFile);
        }
        Schema first = null;
        for (FileStatus child : children) {
            Schema schema = ofEntry(files, child).orElse(first);
            if (first != null && !first.equals(schema)) {
                throw new ScriptError(
                        ErrorCode.INPUT,
                        spec.span(),
                        "the Avro schema of " + child.getPath() + " differs from that of the data before it",
                        "'multiple_schemas' merges them, and 'no_schema_check' takes the first");
            }
            first = schema;
            if (first != null && options.has("no_schema_check")) {
                break;
            }
        }
        return Optional.ofNullable(first);
    }

    private Schema ofFile(FileStatus file) {
        return AvroSchemas.ofDataFile(file.getPath(), settings.hadoop(), spec);
    }
}

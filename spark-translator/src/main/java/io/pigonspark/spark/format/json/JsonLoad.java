package io.pigonspark.spark.format.json;

import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.SchemaFile;
import io.pigonspark.spark.format.text.TextLoad;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.SparkTypes;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** LOAD with JsonLoader: an object on each line. */
public final class JsonLoad implements Loader {
    private static final String LINE = "line";
    private static final String RECORD = "record";

    private final Loader lines;
    private final Schema schema;

    public JsonLoad(Settings settings, Location location, FunctionSpec spec) {
        this.lines = new TextLoad(settings, location, TextOptions.LINES);
        this.schema = spec.arguments().isEmpty()
                ? new InputFiles(settings, location)
                        .sidecar(SchemaFile.NAME)
                        .map(file -> SchemaFile.read(file, settings.hadoop(), location.span()))
                        .orElseThrow(() -> new ScriptError(
                                ErrorCode.ARGUMENT,
                                spec.span(),
                                "JsonLoader needs a schema, and there is no " + SchemaFile.NAME + " with the data",
                                "give one, as in JsonLoader('name:chararray, age:int')"))
                : Declarations.schema(ScriptReader.schema(spec.arguments().get(0), spec.span()), Untyped.TEXT);
    }

    @Override
    public String location() {
        return lines.location();
    }

    @Override
    public Untyped untyped() {
        return Untyped.TEXT;
    }

    @Override
    public Optional<Schema> storedSchema() {
        return Optional.of(schema);
    }

    @Override
    public boolean reads(Type type) {
        return true;
    }

    @Override
    public boolean dependsOn(Path output) {
        return lines.dependsOn(output);
    }

    @Override
    public Input open() {
        Input text = lines.open();
        return new Input() {
            @Override
            public long bytes() {
                return text.bytes();
            }

            @Override
            public Dataset<Row> read(Session session, Relation.Load load, Map<String, Column> columns)
                    throws IOException {
                // Pinned, or Catalyst would parse each line once more for every filter.
                Kernel parse = new JsonParse(schema, Finding.Topic.at(load.origin(), Finding.Event.BAD_RECORD, "", ""))
                        .pinned();
                return text.read(session, load, Map.of(LINE, new Column(0, lines.untyped())))
                        .select(session.call(load.origin(), parse, SparkTypes.row(schema), functions.col(LINE))
                                .as(RECORD))
                        .select(columns.entrySet().stream()
                                .map(column -> functions
                                        .col(RECORD)
                                        .getField(SparkTypes.fieldName(
                                                column.getValue().position()))
                                        .as(column.getKey()))
                                .toArray(org.apache.spark.sql.Column[]::new));
            }
        };
    }
}

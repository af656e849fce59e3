package io.pigonspark.spark.format.json;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.format.records.FileLoader;
import io.pigonspark.spark.format.text.TextLoad;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.SparkTypes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** LOAD with elephant-bird's JsonLoader: each line is a row of one map, with no schema. */
public final class JsonMapLoad extends FileLoader {
    private static final String LINE = "line";
    private static final String MAP = "map";
    private static final String PLAIN_TEXT = "org.apache.hadoop.mapreduce.lib.input.TextInputFormat";

    private final Loader lines;
    private final boolean nested;

    public JsonMapLoad(Settings settings, Location location, FunctionSpec spec) {
        super(settings, location);
        Map<String, String> options = Arguments.options(
                spec, Arguments.filled(spec, 0, "").get(0), List.of("nestedLoad"), List.of("inputFormat"));
        if (!options.getOrDefault("inputFormat", PLAIN_TEXT).equals(PLAIN_TEXT)) {
            throw Arguments.error(
                    spec,
                    "cannot read through " + options.get("inputFormat"),
                    "leave out -inputFormat: files are read as text, through any codec that Hadoop is set up with");
        }
        this.lines = new TextLoad(settings, location, TextOptions.LINES);
        this.nested = options.containsKey("nestedLoad") || settings.isOn("elephantbird.jsonloader.nestedLoad", false);
    }

    @Override
    public Untyped untyped() {
        return Untyped.of(new MapType(nested ? Untyped.DYNAMIC : Untyped.of(ScalarType.CHARARRAY)));
    }

    @Override
    public Optional<Schema> storedSchema() {
        return Optional.empty();
    }

    @Override
    public boolean reads(Type type) {
        return false;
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
                Kernel parse = new JsonMapParse(
                                nested, Finding.Topic.at(load.origin(), Finding.Event.LOST_RECORD, "", ""))
                        .pinned();
                return text.read(session, load, Map.of(LINE, new Column(0, lines.untyped())))
                        .select(session.call(load.origin(), parse, SparkTypes.of(untyped()), functions.col(LINE))
                                .as(MAP))
                        .filter(functions.col(MAP).isNotNull())
                        .select(columns.entrySet().stream()
                                .map(column -> field(column.getValue()).as(column.getKey()))
                                .toArray(org.apache.spark.sql.Column[]::new));
            }
        };
    }

    private static org.apache.spark.sql.Column field(Column column) {
        return switch (column.position()) {
            case 0 -> functions.col(MAP);
            case Column.WHOLE_ROW -> functions.array(functions.col(MAP));
            default -> functions.lit(null).cast(SparkTypes.of(column.type()));
        };
    }
}

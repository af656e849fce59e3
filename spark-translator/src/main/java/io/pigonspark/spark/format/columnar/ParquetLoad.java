package io.pigonspark.spark.format.columnar;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.natural.NaturalRows;
import io.pigonspark.spark.format.natural.Nested;
import io.pigonspark.spark.kernel.AnyValue;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.SparkTypes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.joda.time.DateTimeZone;

/** LOAD with ParquetLoader. The schema is the one requested, or else that of all the files together. */
public final class ParquetLoad extends ColumnarLoad {
    private static final String ELEPHANT_BIRD = "parquet.pig.elephantbird.compatible";

    private final Span place;
    private final Optional<Schema> requested;
    private final ParquetRequest request;
    private final ParquetLayout layouts;

    public ParquetLoad(Settings settings, Location location, FunctionSpec spec) {
        super(settings, location, "Parquet");
        List<String> arguments = spec.arguments();
        if (arguments.size() > 2 || (!arguments.isEmpty() && arguments.get(0).isBlank())) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    "ParquetLoader takes a schema, and then 'true' to match its fields by position",
                    "for example: ParquetLoader('name:chararray, age:int')");
        }
        if (settings.isOn(ELEPHANT_BIRD, false)) {
            throw ScriptError.unsupported(spec.span(), "the property " + ELEPHANT_BIRD);
        }
        this.place = spec.span();
        this.requested = arguments.stream().findFirst().map(text -> ParquetSchemas.parse(text, spec.span()));
        this.request = new ParquetRequest(arguments.size() == 2 && Boolean.parseBoolean(arguments.get(1)));
        this.layouts = new ParquetLayout(requested
                .filter(schema -> SchemaText.of(new TupleType(schema)).contains("bigdecimal"))
                .isPresent());
    }

    @Override
    public Optional<Schema> storedSchema() {
        return Optional.of(StoredSchemas.withDeclaredMaps(requested.orElseGet(this::schemaOfFiles)));
    }

    /** The schemas that Pig recorded, if any file has one, keep the names that Parquet's own would change. */
    private Schema schemaOfFiles() {
        List<Footer> footers = footers();
        List<Schema> recorded = footers.stream()
                .map(Footer::pigSchema)
                .filter(Objects::nonNull)
                .distinct()
                .map(text -> ParquetSchemas.parse(text, place))
                .toList();
        return (recorded.isEmpty()
                        ? footers.stream()
                                .map(footer -> footer.layout().schema())
                                .distinct()
                        : recorded.stream())
                .reduce((merged, next) -> ParquetSchemas.merge(merged, next, location.span()))
                .orElseThrow(() -> new ScriptError(
                        ErrorCode.INPUT,
                        location.span(),
                        "there is no Parquet file in '" + location.path() + "' to take a schema from",
                        "give one, as in ParquetLoader('name:chararray, age:int')"));
    }

    @Override
    Footer readFooter(FileStatus file, Configuration hadoop) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromStatus(file, hadoop))) {
            FileMetaData about = reader.getFileMetaData();
            return new Footer(
                    file,
                    reader.getRecordCount(),
                    layouts.of(about.getSchema()),
                    about.getKeyValueMetaData().get(ParquetSchemas.FOOTER_KEY));
        }
    }

    @Override
    Dataset<Row> select(
            Session session, Relation.Load load, Dataset<Row> rows, Footer.Layout layout, Map<String, Column> columns) {
        NaturalRows stored =
                new NaturalRows(session, load.origin(), rows, layout.natural(), layout.schema(), new ParquetValues());
        return stored.select(columns, wanted -> {
            int found = request.find(layout.schema(), load.schema(), wanted.position());
            return found < 0
                    ? null
                    : fitted(
                            session,
                            load.origin(),
                            stored.field(found),
                            layout.schema().fields().get(found),
                            wanted.type());
        });
    }

    private org.apache.spark.sql.Column fitted(
            Session session, Origin origin, org.apache.spark.sql.Column value, Field stored, Type wanted) {
        ParquetRequest fitting = request;
        try {
            if (fitting.converter(stored.type(), wanted, DateTimeZone.UTC).equals(Nested.SAME)) {
                return value;
            }
        } catch (ParquetRequest.Mismatch e) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "in the column `" + stored.name() + "`, ParquetLoader cannot read " + e.getMessage(),
                    "load it as it is stored and cast it, or use SparkStorage('parquet') for dates and decimals");
        }
        // Catalyst hands a filter to the reader through this one cast.
        if (stored.type() == ScalarType.INT && wanted == ScalarType.LONG) {
            return value.cast(DataTypes.LongType);
        }
        return session.call(
                origin,
                new AnyValue("Requested", zone -> fitting.converter(stored.type(), wanted, zone)),
                SparkTypes.of(wanted),
                value);
    }
}

package io.pigonspark.spark.format.table;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.spark.findings.Findings;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.natural.NaturalRows;
import io.pigonspark.spark.format.natural.NullIfUnfit;
import io.pigonspark.spark.format.natural.ToSpark;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import java.math.BigDecimal;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.joda.time.DateTime;

/** STORE with HCatStorer: adds rows to a table of Spark's catalog. Fields go to columns by name. */
public final class TableStore implements Storer {
    private static final String VIEW = "pig_rows";

    /** Hive 2, and Pig through it, reads neither ZSTD nor the decimals that Spark writes to Parquet by default. */
    private static final Map<String, String> AS_HCATALOG_WRITES =
            Map.of("spark.sql.orc.compression.codec", "zlib", "spark.sql.parquet.writeLegacyFormat", "true");

    private final Settings settings;
    private final Location location;
    private final Span place;
    private final TableName table;
    private final TableOptions options;
    private final SourceCalls calls;
    private final Path output;

    public TableStore(Settings settings, Location location, FunctionSpec spec) {
        this.settings = settings;
        this.location = location;
        this.place = spec.span();
        this.table = TableName.of(location);
        this.options = TableOptions.of(spec);
        this.calls = SourceCalls.storing(settings, location);
        this.output = table.asOutput();
    }

    @Override
    public Path path() {
        return output;
    }

    @Override
    public void check(Schema schema) {
        calls.planning(settings.sparkAccess().provider()::withMetastore, spark -> insertion(spark, schema));
    }

    private TableInsertion insertion(SparkSession spark, Schema schema) {
        TableInsertion insertion = new TableInsertion(
                table, TableDefinition.read(spark, table), options.partition(), named(schema), place);
        if (insertion.definition().immutable()
                && !spark.sql(insertion.rowsInTheWay()).isEmpty()) {
            throw new ScriptError(
                    ErrorCode.OUTPUT,
                    location.span(),
                    "the table '" + table.text() + "' is immutable, and "
                            + (options.partition().isEmpty() ? "it" : "this partition") + " has rows already");
        }
        return insertion;
    }

    private Schema named(Schema schema) {
        Schema named = options.schema().orElse(schema);
        if (named.isOpen()) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "HCatStorer needs a schema, and the relation has none",
                    "declare its fields with AS");
        }
        if (!schema.isOpen() && !TableDefinition.takes(new TupleType(named), new TupleType(schema))) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "the schema given to HCatStorer does not have the types of the relation, "
                            + SchemaText.of(new TupleType(schema)));
        }
        return named;
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts) {
        return calls.explaining(() -> {
            // The batch's other outputs must not get these settings.
            try (Session own = new Session(session.spark(), settings)) {
                SparkSession spark = SourceCalls.prepared(own);
                AS_HCATALOG_WRITES.forEach(
                        (key, value) -> spark.conf().set(key, spark.conf().get(key, value)));
                // HCatStorer needs no partition column to have a fixed value.
                spark.conf().set("hive.exec.dynamic.partition.mode", "nonstrict");
                ToSpark values = new InRange(session.findings(), location, options.failsOnRange());
                return own.work(location.span().toString(), 0, () -> insert(own, rows, schema, values));
            }
        });
    }

    private long insert(Session session, JavaRDD<InternalRow> rows, Schema schema, ToSpark values) {
        TableInsertion insertion = insertion(session.spark(), schema);
        StructType natural = insertion.fields();
        CountedRows counted = new CountedRows(session, values.rows(rows, schema, natural, settings.zone()));
        NaturalRows.dataset(session, counted.rows(), natural).createOrReplaceTempView(VIEW);
        session.spark().sql(insertion.from(VIEW));
        return counted.total();
    }

    /** HCatalog rounds nothing: not a decimal, and not a datetime to its day. */
    private static final class InRange extends NullIfUnfit {
        private final boolean fails;

        InRange(Findings findings, Location location, boolean fails) {
            super(findings, location);
            this.fails = fails;
        }

        @Override
        protected boolean fits(Object value, DataType column) {
            if (column instanceof DecimalType decimal && ((BigDecimal) value).scale() > decimal.scale()) {
                return false;
            }
            return value instanceof DateTime time ? time.getMillisOfDay() == 0 : super.fits(value, column);
        }

        @Override
        protected void refuse(Object value, DataType column) {
            if (fails) {
                throw unfit(value, column);
            }
            super.refuse(value, column);
        }
    }

    @Override
    public boolean writesOnlyItsFolder() {
        return false;
    }
}

package io.pigonspark.spark.format.table;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.natural.FromSpark;
import io.pigonspark.spark.format.natural.HiveValues;
import io.pigonspark.spark.format.natural.PigTypes;
import io.pigonspark.spark.session.Settings;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** LOAD with HCatLoader: a table of Spark's catalog, with the schema that HCatalog would give it. */
public final class TableLoad extends DatasetLoad {
    private final TableName table;

    public TableLoad(Settings settings, Location location, FunctionSpec spec) {
        super(settings, location);
        if (!spec.arguments().isEmpty()) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    "HCatLoader takes no arguments",
                    "choose partitions with a FILTER");
        }
        this.table = TableName.of(location);
    }

    @Override
    SparkSession spark() {
        return settings.sparkAccess().provider().withMetastore();
    }

    @Override
    Dataset<Row> dataset(SparkSession spark) {
        return spark.table(table.sql());
    }

    @Override
    FromSpark values() {
        return new HiveValues();
    }

    @Override
    public boolean dependsOn(Path output) {
        return table.isWrittenBy(output);
    }

    /** A metastore has the names of columns in lower case. */
    @Override
    Schema schema(StructType natural) {
        return Schema.of(PigTypes.of(natural, location.span()).fields().stream()
                .map(column -> named(requireNonNull(column.name()).toLowerCase(Locale.ROOT), column.type()))
                .toList());
    }

    /** HCatalog names the tuples of bags and the elements of arrays, and declares nothing of a map's values. */
    private Field named(@Nullable String name, Type type) {
        if (type instanceof MapType map) {
            return new Field(name, new MapType(Untyped.of(map.value())));
        }
        if (type instanceof TupleType tuple) {
            return new Field(name, new TupleType(members(tuple.schema(), null)));
        }
        if (type instanceof BagType bag) {
            String element = bag.schema().typeAt(0) instanceof BagType ? null : innerName("field", name);
            return new Field(name, new BagType(members(bag.schema(), element), innerName("tuple", name), true));
        }
        return new Field(name, type);
    }

    private Schema members(Schema tuple, @Nullable String unnamed) {
        return Schema.of(tuple.fields().stream()
                .map(field -> named(field.name() != null ? field.name() : unnamed, field.type()))
                .toList());
    }

    private String innerName(String part, @Nullable String bag) {
        return settings.get("hcat.pig.inner." + part + ".name")
                .map(pattern -> pattern.replace("FIELDNAME", String.valueOf(bag)))
                .orElse("inner" + part);
    }
}

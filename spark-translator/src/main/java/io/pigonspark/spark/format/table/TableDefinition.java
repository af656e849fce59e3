package io.pigonspark.spark.format.table;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.session.SparkInternals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/**
 * What the catalog says of a table that is to be written.
 *
 * @param columns their types, in the table's order, by their names in lower case
 * @param immutable whether the table's property of that name forbids adding to rows that are there
 */
record TableDefinition(Map<String, DataType> columns, List<String> partitionColumns, boolean immutable) {
    static TableDefinition read(SparkSession spark, TableName table) {
        Map<String, DataType> columns = new LinkedHashMap<>();
        for (StructField column : SparkInternals.withDeclaredLengths(
                        spark.table(table.sql()).schema())
                .fields()) {
            columns.put(column.name().toLowerCase(Locale.ROOT), column.dataType());
        }
        boolean immutable = spark.sql("SHOW TBLPROPERTIES " + table.sql()).collectAsList().stream()
                .anyMatch(row -> "immutable".equals(row.getString(0)) && Boolean.parseBoolean(row.getString(1)));
        return new TableDefinition(columns, partitionColumns(spark, table, columns.keySet()), immutable);
    }

    /** The catalog's own API fails on a table that is partitioned by a function of a column, as Iceberg allows. */
    private static List<String> partitionColumns(SparkSession spark, TableName table, Set<String> columns) {
        return spark.sql("DESCRIBE TABLE " + table.sql()).collectAsList().stream()
                .dropWhile(row -> !row.getString(0).startsWith("# Partition"))
                .map(row -> row.getString(row.getString(0).startsWith("Part ") ? 1 : 0)
                        .toLowerCase(Locale.ROOT))
                .filter(columns::contains)
                .toList();
    }

    /** Whether HCatalog stores a field of one type in a column of the other. It casts nothing but a map's values. */
    static boolean takes(Type column, Type field) {
        Type given = Loose.settled(field);
        if (column instanceof TupleType tuple && given instanceof TupleType other) {
            return takes(tuple.schema(), other.schema());
        }
        if (column instanceof BagType bag && given instanceof BagType other) {
            return takes(bag.schema(), other.schema());
        }
        return column.kind() == given.kind();
    }

    private static boolean takes(Schema column, Schema field) {
        return column.fields().size() == field.fields().size()
                && IntStream.range(0, field.fields().size()).allMatch(i -> takes(column.typeAt(i), field.typeAt(i)));
    }
}

package io.pigonspark.spark.format.table;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.natural.PigTypes;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * The INSERT that puts a relation into a table. Making one checks that the relation fits.
 *
 * @param partition the fixed values of partition columns, which win over fields of the same names
 */
record TableInsertion(
        TableName table, TableDefinition definition, Map<String, String> partition, Schema schema, Span place) {
    TableInsertion {
        for (Field field : schema.fields()) {
            checkField(field, definition, place);
        }
        for (String column : partition.keySet()) {
            if (!definition.partitionColumns().contains(column)) {
                throw new ScriptError(
                        ErrorCode.ARGUMENT,
                        place,
                        "the table '" + table.text() + "' is not partitioned by `" + column + "`",
                        Spelling.suggest(column, definition.partitionColumns()).orElse(null));
            }
        }
        for (String column : definition.partitionColumns()) {
            if (!partition.containsKey(column)
                    && schema.positions(column::equals).isEmpty()) {
                throw new ScriptError(
                        ErrorCode.SCHEMA,
                        place,
                        "the partition column `" + column + "` gets no value",
                        "generate a field of that name, or write HCatStorer('" + column + "=...')");
            }
        }
    }

    private static void checkField(Field field, TableDefinition definition, Span place) {
        String name = field.name();
        if (name == null) {
            throw new ScriptError(
                    ErrorCode.SCHEMA, place, "HCatStorer needs a name for each field", "give one with AS");
        }
        DataType column = definition.columns().get(name);
        if (column == null) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "the table has no column `" + name + "`",
                    "name each field as its column, in lower case: "
                            + String.join(", ", definition.columns().keySet()));
        }
        Type wanted = PigTypes.of(new StructType().add(name, column), place).typeAt(0);
        if (!TableDefinition.takes(wanted, field.type())) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    place,
                    "the field `" + name + "` is " + SchemaText.of(field.type()) + ", but its column is "
                            + column.catalogString(),
                    "cast it to " + SchemaText.of(wanted));
        }
    }

    /** The relation's fields, with the types of their columns. */
    StructType fields() {
        return DataTypes.createStructType(schema.fields().stream()
                .map(field -> DataTypes.createStructField(
                        field.name(), definition.columns().get(field.name()), true))
                .toList());
    }

    /** A column that has no field is null. */
    String from(String view) {
        String values = definition.columns().keySet().stream()
                .filter(column -> !partition.containsKey(column))
                .map(column -> schema.positions(column::equals).isEmpty() ? "NULL" : TableName.quote(column))
                .collect(Collectors.joining(", "));
        String parts = definition.partitionColumns().stream()
                .map(column -> partition.containsKey(column) ? fixed(column) : TableName.quote(column))
                .collect(Collectors.joining(", ", " PARTITION (", ")"));
        return "INSERT INTO " + table.sql() + (partition.isEmpty() ? "" : parts) + " SELECT " + values + " FROM "
                + view;
    }

    /** A query for the rows that are where this would write. Where the data chooses partitions, those are not known. */
    String rowsInTheWay() {
        boolean isFixed = partition.keySet().containsAll(definition.partitionColumns());
        return "SELECT 1 FROM " + table.sql() + " WHERE " + isFixed
                + partition.keySet().stream()
                        .map(column -> " AND " + fixed(column))
                        .collect(Collectors.joining());
    }

    private String fixed(String column) {
        return TableName.quote(column) + " = '"
                + requireNonNull(partition.get(column)).replaceAll("['\\\\]", "\\\\$0") + "'";
    }
}

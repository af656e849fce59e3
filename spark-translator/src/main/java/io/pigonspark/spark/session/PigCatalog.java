package io.pigonspark.spark.session;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Hands Spark our kernels and scans by name. Spark makes the instance, so the entries have to be static. */
public final class PigCatalog implements FunctionCatalog, TableCatalog {
    static final String NAME = "pig";

    private static final Map<String, Object> ENTRIES = new ConcurrentHashMap<>();
    private static final AtomicLong COUNT = new AtomicLong();

    static String add(String stem, Object entry) {
        String name = stem.toLowerCase(Locale.ROOT) + "_" + COUNT.incrementAndGet();
        ENTRIES.put(name, entry);
        return name;
    }

    static void remove(String name) {
        ENTRIES.remove(name);
    }

    @Override
    public UnboundFunction loadFunction(Identifier function) {
        return (UnboundFunction) requireNonNull(ENTRIES.get(function.name()));
    }

    @Override
    public Table loadTable(Identifier table) {
        return (Table) requireNonNull(ENTRIES.get(table.name()));
    }

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Identifier[] listFunctions(String[] namespace) {
        return new Identifier[0];
    }

    @Override
    public Identifier[] listTables(String[] namespace) {
        return new Identifier[0];
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 has it abstract.
    public Table createTable(
            Identifier table, StructType schema, Transform[] partitions, Map<String, String> properties) {
        throw readOnly();
    }

    @Override
    public Table alterTable(Identifier table, TableChange... changes) {
        throw readOnly();
    }

    @Override
    public boolean dropTable(Identifier table) {
        throw readOnly();
    }

    @Override
    public void renameTable(Identifier from, Identifier to) {
        throw readOnly();
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("the catalog " + NAME + " is read-only");
    }
}

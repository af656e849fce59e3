package io.pigonspark.spark.format.table;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.format.InputFiles;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** A table as a script names it: {@code table}, {@code database.table}, or either after a catalog. */
record TableName(String text) {
    private static final String SCHEME = "table";

    static TableName of(Location location) {
        if (!location.path().matches("[^./]+(\\.[^./]+)*")) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    location.span(),
                    "'" + location.path() + "' is not the name of a table",
                    "write table, database.table or catalog.database.table");
        }
        return new TableName(location.path());
    }

    static String quote(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    String sql() {
        return Stream.of(text.split("\\.")).map(TableName::quote).collect(Collectors.joining("."));
    }

    /**
     * What stands for the table where a batch compares its outputs. Each call gives a path that overlaps the others and
     * equals none, so that STOREs into one table run in turn. The name is cut to its last part, for a database can be
     * written or left out.
     */
    Path asOutput() {
        String table = text.replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT).replaceAll("\\W", "_");
        return new Path(SCHEME, UUID.randomUUID().toString(), "/.tables/" + table);
    }

    static boolean isTable(Path output) {
        return SCHEME.equals(output.toUri().getScheme());
    }

    boolean isWrittenBy(Path output) {
        return InputFiles.overlap(asOutput(), output);
    }
}

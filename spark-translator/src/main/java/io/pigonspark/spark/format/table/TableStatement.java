package io.pigonspark.spark.format.table;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.session.Settings;
import java.util.List;

/** Pig's {@code sql} command: a statement on the metastore's tables, in Spark's SQL, which follows Hive's. */
public final class TableStatement {
    private TableStatement() {}

    /** Gives the lines that it answers with. The location's path is the statement. */
    public static List<String> run(Settings settings, Location statement) {
        return new SourceCalls(settings, statement, ErrorCode.COMMAND, "run")
                .planning(settings.sparkAccess().provider()::withMetastore, spark -> {
                    // Spark 4 would make a table that Hive cannot read.
                    spark.conf().set("spark.sql.legacy.createHiveTableByDefault", true);
                    return spark.sql(statement.path()).collectAsList().stream()
                            .map(row -> row.mkString("\t"))
                            .toList();
                });
    }
}

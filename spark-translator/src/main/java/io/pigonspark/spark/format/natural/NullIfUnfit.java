package io.pigonspark.spark.format.natural;

import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.findings.Findings;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;

/** Stores null for a value that its column cannot hold, as Hive does, and counts it for the summary. */
public class NullIfUnfit extends ToSpark {
    private final Findings findings;
    private final String output;
    private final String statement;

    public NullIfUnfit(Findings findings, Location location) {
        this.findings = findings;
        this.output = location.path();
        this.statement = location.span().file().name() + ":" + location.span().line();
    }

    @Override
    protected void refuse(Object value, DataType column) {
        findings.note(
                new Finding.Topic(Finding.Event.FAILED_CAST, output, statement, "", column.catalogString()),
                UTF8String.fromString(value.toString()));
    }
}

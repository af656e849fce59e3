package io.pigonspark.spark.format.binary;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.records.Compression;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.ValueFunction;
import io.pigonspark.spark.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.joda.time.DateTimeZone;

/** STORE with BinStorage. */
public final class BinaryStore implements Storer {
    private static final int BUFFER = 64 << 10;

    private final OutputFolder folder;

    public BinaryStore(Settings settings, Location location) {
        this.folder = new OutputFolder(settings, location, false);
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        folder.check();
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        return folder.write(session, rows, parts, new Writer(schema), Map.of());
    }

    private record Writer(Schema schema) implements OutputFolder.PartWriter {
        @Override
        public long write(Iterator<InternalRow> rows, Path file, Configuration hadoop) throws IOException {
            ValueFunction tag = new Conversions(DateTimeZone.UTC).between(new TupleType(schema), Untyped.DYNAMIC);
            long count = 0;
            ByteSink buffer = new ByteSink();
            try (OutputStream out = Compression.NONE.creator(hadoop).create(file)) {
                for (; rows.hasNext(); count++) {
                    InternalRow row = rows.next();
                    BinaryValues.writeRecord(
                            buffer, (byte[]) requireNonNull(tag.apply(Values.tupleIn(row, schema.isOpen()))));
                    if (buffer.length() >= BUFFER) {
                        buffer.drainTo(out);
                    }
                }
                buffer.drainTo(out);
            }
            return count;
        }
    }
}

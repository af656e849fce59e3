package io.pigonspark.spark.format.text;

import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.SchemaFile;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.records.Compression;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** STORE with PigStorage or CSVExcelStorage. */
public final class TextStore implements Storer {
    private static final int BUFFER = 64 << 10;

    private final Settings settings;
    private final Location location;
    private final TextOptions options;
    private final LineFormat format;
    private final OutputFolder folder;

    public TextStore(Settings settings, Location location, TextOptions options) {
        this(settings, location, options, LineFormat.delimited(options.delimiter()));
    }

    public TextStore(Settings settings, Location location, CsvOptions options) {
        this(settings, location, options.text(), new CsvFormat(options));
    }

    private TextStore(Settings settings, Location location, TextOptions options, LineFormat format) {
        this.settings = settings;
        this.location = location;
        this.options = options;
        this.format = format;
        this.folder = new OutputFolder(settings, location, options.has(TextOptions.Flag.OVERWRITE));
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        folder.check();
        compression().check(settings.hadoop(), location.span());
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        Map<String, byte[]> sidecars =
                options.has(TextOptions.Flag.SCHEMA) ? SchemaFile.contents(schema, options.delimiter()) : Map.of();
        return folder.write(session, rows, parts, new Writer(schema, format, compression()), sidecars);
    }

    /** Settings come before the folder's suffix. */
    private Compression compression() {
        Configuration hadoop = settings.hadoop();
        if (hadoop.getBoolean("output.compression.enabled", false)) {
            return new Compression(hadoop.get("output.compression.codec", ""));
        }
        String name = path().getName();
        return Compression.configured(hadoop)
                .or(() -> Compression.withSuffix(name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : ""))
                .orElse(Compression.NONE);
    }

    private record Writer(Schema schema, LineFormat format, Compression compression)
            implements OutputFolder.PartWriter {
        @Override
        public long write(Iterator<InternalRow> rows, Path name, Configuration hadoop) throws IOException {

            long count = 0;
            try (OutputStream out = compression.creator(hadoop).create(name)) {
                ByteSink buffer = new ByteSink(out);
                Consumer<InternalRow> line = format.writer(schema, buffer);
                for (; rows.hasNext(); count++) {
                    line.accept(rows.next());
                    buffer.add('\n');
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

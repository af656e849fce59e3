package io.pigonspark.spark.format.text;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.SchemaFile;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.TextFormatter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** STORE with PigStorage. */
public final class TextStore implements Storer {
    private static final int BUFFER = 64 << 10;

    private final Settings settings;
    private final Location location;
    private final TextOptions options;
    private final OutputFolder folder;

    public TextStore(Settings settings, Location location, TextOptions options) {
        this.settings = settings;
        this.location = location;
        this.options = options;
        this.folder = new OutputFolder(settings, location, options.has(TextOptions.Flag.OVERWRITE));
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        folder.check();
        String codec = codec();
        if (codec != null && new CompressionCodecFactory(settings.hadoop()).getCodecByName(codec) == null) {
            throw new ScriptError(
                    ErrorCode.OUTPUT,
                    location.span(),
                    "there is no compression codec '" + codec + "'",
                    "set output.compression.codec to a class such as org.apache.hadoop.io.compress.GzipCodec");
        }
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        Map<String, byte[]> sidecars =
                options.has(TextOptions.Flag.SCHEMA) ? SchemaFile.contents(schema, options.delimiter()) : Map.of();
        return folder.write(session, rows, parts, new Writer(schema, options.delimiter(), codec()), sidecars);
    }

    /** Pig's own settings come before the folder's suffix. */
    private @Nullable String codec() {
        Configuration hadoop = settings.hadoop();
        if (hadoop.getBoolean("output.compression.enabled", false)) {
            return hadoop.get("output.compression.codec", "");
        }
        String name = path().getName();
        if (name.endsWith(".gz") || name.endsWith(".bz2") || name.endsWith(".bz")) {
            return name.endsWith(".gz") ? "gzip" : "bzip2";
        }
        return null;
    }

    private record Writer(
            Schema schema, byte delimiter, @Nullable String codecName) implements OutputFolder.PartWriter {
        @Override
        public long write(Iterator<InternalRow> rows, Path name, Configuration hadoop) throws IOException {
            CompressionCodec codec =
                    codecName == null ? null : new CompressionCodecFactory(hadoop).getCodecByName(codecName);
            Path file = codec == null ? name : name.suffix(codec.getDefaultExtension());
            ByteSink buffer = new ByteSink();
            Consumer<InternalRow> format = new TextFormatter(buffer, false).row(schema, delimiter);
            long count = 0;
            try (OutputStream raw = file.getFileSystem(hadoop).create(file, false, BUFFER);
                    OutputStream out = codec == null ? raw : codec.createOutputStream(raw)) {
                for (; rows.hasNext(); count++) {
                    format.accept(rows.next());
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

package io.pigonspark.spark.format.multi;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.format.records.Compression;
import io.pigonspark.spark.format.text.LineFormat;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** STORE with MultiStorage: a folder for each value of some fields. */
public final class MultiStore implements Storer {
    private final Settings settings;
    private final FunctionSpec spec;
    private final OutputFolder folder;
    private final List<Integer> keys;
    private final String suffix;
    private final byte delimiter;
    private final boolean removesKeys;

    /** Pig makes no use of the first argument, which repeats the output's path. */
    public MultiStore(Settings settings, Location location, FunctionSpec spec) {
        List<String> arguments = Arguments.filled(spec, 2, "none", "\t", "false");
        if (!arguments.get(1).matches("\\d{1,9}(,\\d{1,9})*,*")) {
            throw Arguments.error(
                    spec,
                    "takes the positions of its keys, not '" + arguments.get(1) + "'",
                    "count from 0, with commas and no spaces: MultiStorage('out', '0,2')");
        }
        this.settings = settings;
        this.spec = spec;
        this.folder = new OutputFolder(settings, location, false);
        this.keys = Stream.of(arguments.get(1).split(",")).map(Integer::valueOf).toList();
        this.suffix = arguments.get(2).toLowerCase(Locale.ROOT);
        this.delimiter = TextOptions.delimiter(arguments.get(3), spec);
        this.removesKeys = Boolean.parseBoolean(arguments.get(4));
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        folder.check();
        compression().check(settings.hadoop(), spec.span());
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        LineFormat format = removesKeys ? new WithoutKeys(keys, delimiter) : LineFormat.delimited(delimiter);
        return folder.write(session, rows, parts, new Writer(schema, keys, format, compression()), Map.of());
    }

    /** As in Pig, any word but gz, bz2 and bz means none. */
    private Compression compression() {
        return Compression.withSuffix(suffix)
                .or(() -> Compression.configured(settings.hadoop()))
                .orElse(Compression.NONE);
    }

    private record Writer(Schema schema, List<Integer> keys, LineFormat format, Compression compression)
            implements OutputFolder.PartWriter {
        @Override
        public long write(Iterator<InternalRow> rows, Path part, Configuration hadoop) throws IOException {
            Compression.Creator files = compression.creator(hadoop);
            KeyPaths paths = new KeyPaths(schema, keys, files.suffix());
            ByteSink line = new ByteSink();
            Consumer<InternalRow> writeLine = format.writer(schema, line);
            long count = 0;
            try (Buckets buckets = new Buckets()) {
                for (; rows.hasNext(); count++) {
                    InternalRow row = rows.next();
                    writeLine.accept(row);
                    line.add('\n');
                    buckets.move(line, paths.key(row));
                }
                for (String key : buckets.keys()) {
                    try (OutputStream out =
                            files.create(paths.file(part.getParent(), key, TaskContext.getPartitionId()))) {
                        buckets.copy(key, out);
                    }
                }
            }
            return count;
        }
    }
}

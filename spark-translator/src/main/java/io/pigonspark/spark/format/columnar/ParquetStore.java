package io.pigonspark.spark.format.columnar;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.natural.NaturalTypes;
import io.pigonspark.spark.format.natural.ToSpark;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.codec.CodecConfig;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * STORE with ParquetStorer, through the Parquet library that Spark carries. Spark's own writer lays out a list in a way
 * that Pig would read back as another schema.
 */
public final class ParquetStore implements Storer {
    private final OutputFolder folder;
    private final Span place;

    public ParquetStore(Settings settings, Location location, FunctionSpec spec) {
        if (!spec.arguments().isEmpty()) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    "ParquetStorer takes no arguments",
                    "it reads properties, as in: SET parquet.compression snappy");
        }
        this.folder = new OutputFolder(settings, location, false);
        this.place = spec.span();
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        natural(schema);
        named(schema);
        folder.check();
    }

    private StructType natural(Schema schema) {
        return new NaturalTypes(place, this::storable, tuple -> false).of(schema);
    }

    private Type storable(Type type) {
        if (type.kind() == Kind.DATETIME || type.kind() == Kind.BIGINTEGER || type.kind() == Kind.BIGDECIMAL) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "ParquetStorer cannot store a " + type.kind(),
                    "convert it to a simpler type, or use SparkStorage('parquet')");
        }
        return Loose.settled(type);
    }

    /** The schema as a reader will parse it from the footer, which names the fields that had no name. */
    private Schema named(Schema schema) {
        String text = ParquetSchemas.text(schema);
        try {
            return ParquetSchemas.parse(text, place);
        } catch (ScriptError e) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "ParquetStorer needs field names that AS could declare, and not those of (" + text + ")",
                    "rename the fields with AS");
        }
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        return folder.write(
                session,
                new ToSpark()
                        .rows(rows, schema, natural(schema), session.settings().zone()),
                parts,
                new PartFile(named(schema)),
                Map.of());
    }

    private record PartFile(Schema schema) implements OutputFolder.PartWriter {
        @Override
        public long write(Iterator<InternalRow> rows, Path file, Configuration hadoop) throws IOException {
            CompressionCodecName codec = CodecConfig.from(new JobConf(hadoop)).getCodec();
            long count = 0;
            try {
                RecordWriter<Void, InternalRow> writer = new ParquetOutputFormat<InternalRow>(
                                new ParquetRecords(schema))
                        .getRecordWriter(hadoop, file.suffix(codec.getExtension() + ".parquet"), codec);
                try {
                    for (; rows.hasNext(); count++) {
                        writer.write(null, rows.next());
                    }
                } finally {
                    writer.close(null);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the task was stopped");
            }
            return count;
        }
    }
}

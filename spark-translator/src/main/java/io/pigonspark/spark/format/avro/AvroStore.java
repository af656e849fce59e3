package io.pigonspark.spark.format.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.format.records.Compression;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.util.Iterator;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.mapred.AvroJob;
import org.apache.avro.mapred.AvroOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** STORE with either AvroStorage. */
public final class AvroStore implements Storer {
    private final Settings settings;
    private final FunctionSpec spec;
    private final Dialect dialect;
    private final OutputFolder folder;

    public AvroStore(Settings settings, Location location, FunctionSpec spec, Dialect dialect) {
        this.settings = settings;
        this.spec = spec;
        this.dialect = dialect;
        this.folder = new OutputFolder(settings, location, false);
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        folder.check();
        writer(schema);
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        return folder.write(session, rows, parts, writer(schema), Map.of());
    }

    private Writer writer(Schema schema) {
        TupleType row = new TupleType(schema);
        try {
            Dialect.Output output = dialect.output(row);
            Writer writer = new Writer(
                    row, output.schema().toString(), output.firstFieldOnly(), output.encoders(), output.deflateLevel());
            writer.codec(settings.hadoop());
            return writer;
        } catch (AvroRuntimeException e) {
            throw new ScriptError(
                    ErrorCode.OUTPUT, spec.span(), Arguments.owner(spec) + " cannot write this: " + e.getMessage());
        }
    }

    private record Writer(TupleType row, String json, boolean firstFieldOnly, Encoders encoders, int deflateLevel)
            implements OutputFolder.PartWriter {
        CodecFactory codec(Configuration hadoop) {
            String name = Compression.isAskedFor(hadoop)
                    ? hadoop.get(AvroJob.OUTPUT_CODEC, DataFileConstants.DEFLATE_CODEC)
                    : DataFileConstants.NULL_CODEC;
            return name.equals(DataFileConstants.DEFLATE_CODEC)
                    ? CodecFactory.deflateCodec(hadoop.getInt(AvroOutputFormat.DEFLATE_LEVEL_KEY, deflateLevel))
                    : CodecFactory.fromString(name);
        }

        @Override
        public long write(Iterator<InternalRow> rows, Path name, Configuration hadoop) throws IOException {
            org.apache.avro.Schema schema = AvroSchemas.parse(json);
            long count = 0;
            try (OutputStream out = name.getFileSystem(hadoop).create(name.suffix(AvroOutputFormat.EXT), false);
                    DataFileWriter<InternalRow> file = new DataFileWriter<>(records(schema))) {
                file.setCodec(codec(hadoop))
                        .setSyncInterval(hadoop.getInt(
                                AvroOutputFormat.SYNC_INTERVAL_KEY, DataFileConstants.DEFAULT_SYNC_INTERVAL));
                hadoop.getPropsWithPrefix(AvroJob.TEXT_PREFIX).forEach(file::setMeta);
                hadoop.getPropsWithPrefix(AvroJob.BINARY_PREFIX)
                        .forEach((key, value) -> file.setMeta(
                                key, URLDecoder.decode(value, ISO_8859_1).getBytes(ISO_8859_1)));
                file.setFlushOnEveryBlock(false);
                file.create(schema, out);
                for (; rows.hasNext(); count++) {
                    file.append(rows.next());
                }
            }
            return count;
        }

        private DatumWriter<InternalRow> records(org.apache.avro.Schema schema) {
            Type type = firstFieldOnly ? row.schema().typeAt(0) : row;
            Encoders.Encoder encoder =
                    encoders.of(type, schema, AvroSchemas.withoutNull(schema).getName());
            // An open row is itself the holder of its one tuple.
            boolean isHolder = firstFieldOnly || row.schema().isOpen();
            return new DatumWriter<>() {
                @Override
                public void setSchema(org.apache.avro.Schema same) {}

                @Override
                public void write(InternalRow record, Encoder out) throws IOException {
                    encoder.write(isHolder ? record : Values.row(record), 0, out);
                }
            };
        }
    }
}

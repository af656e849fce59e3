package io.pigonspark.spark.format.avro;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.format.avro.Decoders.Decoder;
import io.pigonspark.spark.format.records.RecordInput;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.Values;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.mapred.FsInput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.jspecify.annotations.Nullable;

/** The records of a piece of an Avro file. */
final class AvroReader implements RecordInput.Reader {
    private final DataFileReader<InternalRow> file;
    private final long end;
    private final long length;
    private final boolean ignoresDamage;
    private @Nullable String damage;

    /**
     * How the files of one LOAD are read.
     *
     * @param schema the Avro schema that the script expects, as JSON
     * @param declared whether the script knew that schema; if not, each value carries its own type
     * @param merged whether the schema is that of several files together
     */
    record Format(String schema, boolean declared, boolean merged, boolean ignoresDamage)
            implements RecordInput.Format {
        @Override
        public RecordInput.Reader open(Splits.Piece piece, List<Loader.Column> columns, Configuration hadoop)
                throws IOException {
            FsInput input = new FsInput(new Path(piece.file()), hadoop);
            try {
                return new AvroReader(input, piece, new Rows(this, AvroSchemas.parse(schema), columns), ignoresDamage);
            } catch (IOException | AvroRuntimeException e) {
                input.close();
                throw explained(e);
            }
        }
    }

    private AvroReader(FsInput input, Splits.Piece piece, Rows rows, boolean ignoresDamage) throws IOException {
        this.file = new DataFileReader<>(input, rows);
        this.end = piece.start() + piece.length();
        this.length = input.length();
        this.ignoresDamage = ignoresDamage;
        file.sync(piece.start());
    }

    /** Avro says nothing of its own when the bytes run out. */
    static IOException explained(Exception failure) {
        return Causes.find(failure, EOFException.class).isPresent()
                ? new IOException("it is not Avro, or is damaged: its data ends too early")
                : new IOException(failure.getMessage(), failure.getCause());
    }

    @Override
    public @Nullable InternalRow next() throws IOException {
        try {
            if (file.pastSync(end)) {
                return null;
            }
            if (!hasRecord()) {
                // Pig takes a last block that is cut short for the end of the file.
                damage = file.previousSync() < length ? "the file ends inside a block" : null;
                return null;
            }
            return file.next(null);
        } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
            if (!ignoresDamage) {
                throw explained(e);
            }
            damage = Causes.describe(explained(e));
            return null;
        }
    }

    private boolean hasRecord() throws IOException {
        try {
            return file.hasNext();
        } catch (AvroRuntimeException e) {
            throw new IOException("the block at byte " + file.previousSync() + " is damaged: " + Causes.describe(e));
        }
    }

    @Override
    public Optional<String> damage() {
        return Optional.ofNullable(damage);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Decodes the columns that are asked for, and skips the other fields. */
    private static final class Rows implements DatumReader<InternalRow> {
        private final Format format;
        private final Schema expected;
        private final List<Loader.Column> columns;
        private final int[] positions;
        private final Object[] values;
        private final InternalRow row;
        private @Nullable Decoder fields;

        Rows(Format format, Schema expected, List<Loader.Column> columns) {
            this.format = format;
            this.expected = expected;
            this.columns = columns;
            this.positions = columns.stream().mapToInt(Loader.Column::position).toArray();
            this.values = new Object[positions.length];
            this.row = new GenericInternalRow(values);
        }

        @Override
        public void setSchema(Schema written) {
            Decoders decoders = new Decoders(format.merged);
            Schema root = AvroSchemas.withoutNull(expected);
            if (!format.declared) {
                fields = decoders.of(written, expected, Untyped.DYNAMIC, root.getName())
                        .then(tagged -> Values.row(parts((byte[]) tagged).toArray()));
                return;
            }
            boolean isRecord = root.getType() == Schema.Type.RECORD;
            List<Type> types = new ArrayList<>(
                    Collections.nCopies(isRecord ? root.getFields().size() : 1, Decoders.UNREAD));
            columns.forEach(column -> types.set(column.position(), column.type()));
            Type tuple = new TupleType(io.pigonspark.planner.types.Schema.ofTypes(types));
            fields = isRecord
                    ? decoders.of(written, expected, tuple, root.getName())
                    : decoders.of(written, expected, types.get(0), root.getName())
                            .then(value -> Values.row(value));
        }

        private static List<byte[]> parts(byte[] tagged) {
            return Tagged.kind(tagged) == Kind.TUPLE ? Tagged.parts(tagged) : List.of(tagged);
        }

        @Override
        public InternalRow read(InternalRow reused, org.apache.avro.io.Decoder in) throws IOException {
            GenericInternalRow record =
                    (GenericInternalRow) requireNonNull(fields).read((BinaryDecoder) in);
            Object[] all = record == null ? new Object[1] : record.values();
            for (int i = 0; i < positions.length; i++) {
                values[i] = positions[i] == Loader.Column.WHOLE_ROW
                        ? new GenericArrayData(all)
                        : positions[i] < all.length ? all[positions[i]] : null;
            }
            return row;
        }
    }
}

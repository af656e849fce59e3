package io.pigonspark.spark.format.binary;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.format.records.RecordInput;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.jspecify.annotations.Nullable;

/** LOAD with BinStorage. Each value carries its type, and the schema is that of the first record. */
public final class BinaryLoad implements Loader {
    private final Settings settings;
    private final Location location;
    private final InputFiles files;

    public BinaryLoad(Settings settings, Location location) {
        this.settings = settings;
        this.location = location;
        this.files = new InputFiles(settings, location);
    }

    @Override
    public String location() {
        return location.path();
    }

    @Override
    public Untyped untyped() {
        return Untyped.DYNAMIC;
    }

    @Override
    public Optional<Schema> storedSchema() {
        for (FileStatus file : files.exist() ? files.list() : List.<FileStatus>of()) {
            try (BinaryRecords records = new BinaryRecords(
                    new Splits.Piece(file.getPath().toUri(), 0, file.getLen(), false), settings.hadoop())) {
                Optional<Schema> first =
                        records.next().map(BinaryLoad::schemaOf).filter(schema -> !schema.isOpen());
                if (first.isPresent()) {
                    return first;
                }
            } catch (IOException e) {
                throw new ScriptError(
                        ErrorCode.INPUT, location.span(), "cannot read " + file.getPath() + ": " + Causes.describe(e));
            }
        }
        return Optional.empty();
    }

    /** Later records may differ in width and in type, and are stored as they are. */
    private static Schema schemaOf(List<byte[]> values) {
        return values.isEmpty()
                ? Schema.open(Untyped.DYNAMIC)
                : Schema.over(
                        values.stream()
                                .map(value -> new Field(null, typeOf(value)))
                                .toList(),
                        Untyped.DYNAMIC);
    }

    private static Type typeOf(byte @Nullable [] value) {
        Kind kind = value == null ? Kind.BYTEARRAY : Tagged.kind(value);
        if (value == null || (kind != Kind.TUPLE && kind != Kind.BAG)) {
            return kind == Kind.BYTEARRAY ? Untyped.DYNAMIC : Tagged.typeOf(kind);
        }
        List<byte[]> parts = Tagged.parts(value);
        return kind == Kind.TUPLE
                ? new TupleType(schemaOf(parts))
                : new BagType(schemaOf(parts.isEmpty() ? parts : Tagged.parts(parts.get(0))));
    }

    @Override
    public boolean reads(Type type) {
        return false;
    }

    @Override
    public boolean dependsOn(Path output) {
        return files.overlap(output);
    }

    @Override
    public Input open() {
        return new RecordInput(
                location.path(),
                files.list(),
                (piece, columns, hadoop) -> new Reader(new BinaryRecords(piece, hadoop), columns));
    }

    private record Reader(BinaryRecords records, List<Column> columns) implements RecordInput.Reader {
        @Override
        public @Nullable InternalRow next() throws IOException {
            return records.next().map(this::row).orElse(null);
        }

        private InternalRow row(List<byte[]> values) {
            Object[] row = new Object[columns.size()];
            for (int i = 0; i < row.length; i++) {
                int position = columns.get(i).position();
                row[i] = position == Column.WHOLE_ROW
                        ? Values.array(values)
                        : position < values.size() ? values.get(position) : null;
            }
            return new GenericInternalRow(row);
        }

        @Override
        public void close() throws IOException {
            records.close();
        }
    }
}

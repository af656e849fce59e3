package io.pigonspark.spark.format.binary;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.findings.Findings;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.Values;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.util.SerializableConfiguration;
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
        List<FileStatus> found = files.list();
        return new Input() {
            @Override
            public long bytes() {
                return found.stream().mapToLong(FileStatus::getLen).sum();
            }

            @Override
            public Dataset<Row> read(Session session, Relation.Load load, Map<String, Column> columns)
                    throws IOException {
                List<Splits.Task> tasks = Splits.plan(session, found);
                Scan scan = new Scan(
                        columns.values().stream()
                                .mapToInt(Column::position)
                                .boxed()
                                .toList(),
                        session.hadoop(),
                        session.findings(),
                        Finding.Topic.at(load.origin(), Finding.Event.RECORD_READ, location.path(), ""));
                JavaRDD<InternalRow> rows = session.context()
                        .parallelize(tasks, Math.max(1, tasks.size()))
                        .flatMap(task -> task.pieces().iterator())
                        .flatMap(scan::read);
                return SparkInternals.dataset(session.spark(), Loader.schema(columns), bytes(), () -> rows);
            }
        };
    }

    private record Scan(
            List<Integer> positions,
            Broadcast<SerializableConfiguration> hadoop,
            Findings findings,
            Finding.Topic records)
            implements Serializable {
        Iterator<InternalRow> read(Splits.Piece piece) throws IOException {
            BinaryRecords file = new BinaryRecords(piece, hadoop.value().value());
            TaskContext.get().addTaskCompletionListener(task -> {
                IOUtils.closeStream(file);
            });
            return Stream.generate(() -> next(file, piece))
                    .takeWhile(Optional::isPresent)
                    .map(values -> row(values.orElseThrow()))
                    .iterator();
        }

        private Optional<List<byte[]>> next(BinaryRecords file, Splits.Piece piece) {
            try {
                Optional<List<byte[]>> values = file.next();
                findings.add(new Finding(records, values.isPresent() ? 1 : 0, 0, "", ""));
                if (values.isEmpty()) {
                    file.close();
                }
                return values;
            } catch (IOException e) {
                throw new DataError("cannot read " + piece.file() + ": " + Causes.describe(e), null);
            }
        }

        private InternalRow row(List<byte[]> values) {
            Object[] row = new Object[positions.size()];
            Arrays.setAll(
                    row,
                    i -> positions.get(i) == Column.WHOLE_ROW
                            ? Values.array(values)
                            : positions.get(i) < values.size() ? values.get(positions.get(i)) : null);
            return new GenericInternalRow(row);
        }
    }
}

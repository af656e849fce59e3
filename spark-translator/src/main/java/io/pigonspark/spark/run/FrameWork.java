package io.pigonspark.spark.run;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.lowering.ProgramCode;
import io.pigonspark.spark.nested.NumberRows;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.rows.RowBlock;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.shipping.TaskEnd;
import io.pigonspark.spark.value.NamedTypes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** What a converted script does with whole DataFrames, where Spark has no operation that gives Pig's result. */
public final class FrameWork {
    private final Session session;
    private final ColumnMaker columns;
    private final List<Loader> loaders = new ArrayList<>();
    private final Map<Loader, Loader.Input> inputs = new HashMap<>();
    private final IdentityHashMap<Dataset<Row>, JavaRDD<byte[]>> kept = new IdentityHashMap<>();
    private final List<ProgramCode> programs = new ArrayList<>();

    public FrameWork(Session session) {
        this.session = session;
        this.columns = new ColumnMaker(session);
    }

    public ColumnMaker columns() {
        return columns;
    }

    /** As in Pig, the input is looked for only when something is computed from it. */
    public Dataset<Row> load(Relation.Load load) {
        Loader loader = (Loader) load.source();
        loaders.add(loader);
        Schema schema = load.schema();
        List<String> names = NamedTypes.names(schema);
        Map<String, Loader.Column> read = new LinkedHashMap<>();
        Column[] fields = new Column[names.size()];
        for (int i = 0; i < fields.length; i++) {
            Type type = schema.columns().get(i);
            Loader.Column column = i < schema.fields().size()
                    ? new Loader.Column(i, loader.reads(type) ? type : loader.untyped())
                    : new Loader.Column(Loader.Column.WHOLE_ROW, TupleType.open(loader.untyped()));
            read.put(names.get(i), column);
            fields[i] = columns.of(
                            load.origin(),
                            new Expression.Column(0, column.type()).castTo(type),
                            List.of(functions.col(names.get(i))),
                            List.of(column.type()))
                    .as(names.get(i));
        }
        return SparkInternals.prunedDataset(
                        session.spark(),
                        Loader.schema(read),
                        () -> input(loader).bytes(),
                        wanted -> {
                            Map<String, Loader.Column> needed = new LinkedHashMap<>();
                            wanted.forEach(name -> needed.put(name, read.get(name)));
                            try {
                                return input(loader).read(session, load, needed);
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        })
                .select(fields);
    }

    /** Computes rows once for all that use them, until the files change. */
    public Dataset<Row> keep(Dataset<Row> rows) {
        int width = rows.columns().length;
        return like(rows, rows.schema(), SparkInternals.isShuffled(rows), () -> {
            JavaRDD<byte[]> blocks = known(
                    kept,
                    rows,
                    () -> SparkInternals.rows(rows)
                            .mapPartitions(RowBlock::blocks)
                            .persist(StorageLevel.MEMORY_AND_DISK()));
            return Seams.asRows(blocks.mapPartitions(part -> RowBlock.rows(width, part, ByteBuffer::wrap)));
        });
    }

    /** Adds a column that numbers rows which are in order, and which begin with so many keys. */
    public Dataset<Row> rank(Origin origin, Dataset<Row> rows, int keys, boolean dense, String name) {
        List<DataType> types = Stream.of(rows.schema().fields())
                .limit(keys)
                .map(StructField::dataType)
                .toList();
        return through(origin, rows, rows.schema().add(name, DataTypes.LongType), new NumberRows(types, dense));
    }

    public Dataset<Row> stream(Origin origin, Dataset<Row> rows, Schema schema, ProgramCode program) {
        programs.add(program);
        return through(origin, rows, NamedTypes.row(Schema.open(program.untyped())), program.operator(schema));
    }

    public Column scalar(Origin origin, Dataset<Row> rows) {
        List<InternalRow> found = run(
                origin, () -> SparkInternals.rows(rows).map(InternalRow::copy).take(2));
        if (found.size() > 1) {
            throw new ScriptError(
                    ErrorCode.DATA, origin.span(), "this relation is used as a scalar, but has more than one row");
        }
        return columns.constant(origin, found, rows.schema().fields()[0].dataType());
    }

    public long store(Origin origin, Dataset<Row> rows, Schema schema, Storer storer) {
        storer.check(schema);
        long stored = run(origin, () -> {
            JavaRDD<InternalRow> computed = SparkInternals.rows(rows);
            long count = storer.store(
                    session,
                    session.settings().userCode().isUsed() ? computed.mapPartitions(TaskEnd::after) : computed,
                    schema,
                    new OutputFolder.Parts(SparkInternals.isShuffled(rows), 0));
            for (ProgramCode program : programs) {
                program.deliverFiles(storer.path());
            }
            return count;
        });
        programs.clear();
        if (loaders.stream().anyMatch(loader -> loader.dependsOn(storer.path()))) {
            forgetFiles();
        }
        return stored;
    }

    public void dump(Origin origin, Dataset<Row> rows, Schema schema, Predicate<byte[]> out) {
        run(origin, () -> Printing.print(SparkInternals.rows(rows), schema, out));
    }

    /** As many as Pig would have for the inputs so far. */
    public int reducers(Origin origin) {
        return run(origin, session::pigsReducers);
    }

    /** For when files or settings may have changed. */
    public synchronized void forgetFiles() {
        inputs.clear();
        kept.values().forEach(blocks -> blocks.unpersist(false));
        kept.clear();
    }

    private Dataset<Row> through(Origin origin, Dataset<Row> rows, StructType output, PartitionOperator operator) {
        UnaryOperator<JavaRDD<InternalRow>> work = operator.prepare(
                program -> {
                    throw new IllegalArgumentException("the operator has a nested program");
                },
                session.site(origin));
        return like(rows, output, SparkInternals.isShuffled(rows), () -> work.apply(SparkInternals.rows(rows)));
    }

    private Dataset<Row> like(
            Dataset<Row> source, StructType schema, boolean shuffled, Supplier<JavaRDD<InternalRow>> rows) {
        return SparkInternals.dataset(
                session.spark(), schema, () -> SparkInternals.estimatedBytes(source), shuffled, rows);
    }

    private Loader.Input input(Loader loader) {
        return known(inputs, loader, loader::open);
    }

    /** Making one value can ask for another, and from another of Spark's threads. */
    private <K, V> V known(Map<K, V> values, K key, Supplier<V> maker) {
        synchronized (this) {
            if (values.containsKey(key)) {
                return requireNonNull(values.get(key));
            }
        }
        V made = maker.get();
        synchronized (this) {
            return values.computeIfAbsent(key, unseen -> made);
        }
    }

    private <T> T run(Origin origin, Callable<T> work) {
        try {
            return session.work(
                    origin.span().toString(),
                    loaders.stream().mapToLong(this::bytesIfThere).sum(),
                    work);
        } catch (Exception e) {
            // Spark throws its checked exceptions undeclared.
            throw Failures.explained(e, origin.span(), session);
        }
    }

    /** An input that is missing fails only the work that reads it. */
    private long bytesIfThere(Loader loader) {
        try {
            return input(loader).bytes();
        } catch (ScriptError missing) {
            return 0;
        }
    }
}

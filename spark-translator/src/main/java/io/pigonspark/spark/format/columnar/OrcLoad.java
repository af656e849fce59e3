package io.pigonspark.spark.format.columnar;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.format.natural.NaturalRows;
import io.pigonspark.spark.format.natural.PigTypes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** LOAD with OrcStorage. The first file that has a schema gives it, and the others' columns go by position. */
public final class OrcLoad extends ColumnarLoad {
    public OrcLoad(Settings settings, Location location, FunctionSpec spec) {
        super(settings, location, "ORC");
        // The options do nothing here, but a wrong one is still an error.
        OrcOptions.of(spec);
    }

    /** Pig reads a file once, however often it is named. */
    @Override
    List<FileStatus> list() {
        return super.list().stream().distinct().toList();
    }

    /** An input that an earlier STORE of the batch is yet to write has no schema. */
    @Override
    public Optional<Schema> storedSchema() {
        return (files.exist() ? list() : List.<FileStatus>of())
                .stream()
                        .map(file -> footer(file).layout().schema())
                        .filter(schema -> !schema.fields().isEmpty())
                        .findFirst();
    }

    @Override
    Footer readFooter(FileStatus file, Configuration hadoop) throws IOException {
        try (Reader reader = OrcFile.createReader(
                file.getPath(), OrcFile.readerOptions(hadoop).maxLength(file.getLen()))) {
            TypeDescription type = reader.getSchema();
            check(type, file);
            StructType natural = (StructType) DataType.fromDDL(type.toString());
            Schema schema = StoredSchemas.withDeclaredMaps(PigTypes.of(natural, location.span()));
            return new Footer(file, reader.getNumberOfRows(), new Footer.Layout(natural, schema), null);
        }
    }

    private void check(TypeDescription type, FileStatus file) {
        for (int id = 0; id <= type.getMaximumId(); id++) {
            TypeDescription.Category category = type.findSubtype(id).getCategory();
            if (id == 0
                    ? category != TypeDescription.Category.STRUCT
                    : category == TypeDescription.Category.UNION
                            || category == TypeDescription.Category.TIMESTAMP_INSTANT) {
                throw new ScriptError(
                        ErrorCode.SCHEMA,
                        location.span(),
                        "OrcStorage cannot read the type " + type.findSubtype(id) + " in " + file.getPath());
            }
        }
    }

    @Override
    Dataset<Row> select(
            Session session, Relation.Load load, Dataset<Row> rows, Footer.Layout layout, Map<String, Column> columns) {
        return new NaturalRows(session, load.origin(), rows, layout.natural(), layout.schema(), new OrcValues())
                .select(columns);
    }

    @Override
    Dataset<Row> rowsOf(
            Session session,
            Relation.Load load,
            Footer.Layout layout,
            List<FileStatus> found,
            Map<String, Column> columns) {
        StructField[] fields = layout.natural().fields();
        Set<Integer> wanted = IntStream.range(0, fields.length)
                .boxed()
                .filter(position -> columns.values().stream()
                        .anyMatch(column -> column.position() == position || column.position() == Column.WHOLE_ROW))
                .collect(Collectors.toSet());
        if (ZoneId.systemDefault().getRules().isFixedOffset()
                || wanted.stream()
                        .noneMatch(position ->
                                fields[position].dataType().catalogString().contains("timestamp"))) {
            return super.rowsOf(session, load, layout, found, columns);
        }
        try {
            List<Splits.Task> tasks = Splits.plan(session, found);
            JavaRDD<InternalRow> rows = session.context()
                    .parallelize(tasks, tasks.size())
                    .flatMap(task -> task.pieces().iterator())
                    .flatMap(new OrcInUtc(session.hadoop(), wanted)::read);
            return new NaturalRows(
                            session,
                            load.origin(),
                            NaturalRows.dataset(session, rows, layout.natural()),
                            layout.natural(),
                            layout.schema(),
                            new OrcInUtc.PigValues())
                    .select(columns);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.pigonspark.spark.compare;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.SchemaFile;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.session.SparkInternals;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.mapred.FsInput;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/** One side of a comparison: a file, a folder or a glob. */
final class StoredRows {
    private static final int SAMPLED_LINES = 20;

    final String location;
    final Encoding encoding;

    private final Settings settings;
    private final Rules rules;
    private final InputFiles input;
    private final List<FileStatus> parts;
    private final List<FileStatus> files;
    private final List<String> roots;

    StoredRows(Settings settings, String location, Rules rules) throws IOException {
        this.settings = settings;
        this.location = location;
        this.rules = rules;
        Span nowhere = new SourceFile(location, "").span(0, 0);
        this.input = new InputFiles(settings, new Location(nowhere, location));
        this.parts = input.list();
        this.files = parts.stream().filter(file -> file.getLen() > 0).toList();
        this.roots = input.matches().stream()
                .filter(FileStatus::isDirectory)
                .map(folder -> folder.getPath() + "/")
                .toList();
        if (input.sidecar("_temporary").isPresent() && input.sidecar("_SUCCESS").isEmpty() && !roots.isEmpty()) {
            throw new ScriptError(ErrorCode.INPUT, null, location + " is the output of a job that has not finished");
        }
        Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
        for (FileStatus file : files) {
            encodings.add(Encoding.of(file, settings.hadoop(), rules.json() ? Encoding.JSON : Encoding.TEXT));
        }
        if (encodings.size() > 1) {
            throw new ScriptError(
                    ErrorCode.INPUT,
                    null,
                    location + " has files of several formats: " + encodings,
                    "choose some with a glob");
        }
        this.encoding = encodings.stream().findFirst().orElse(Encoding.TEXT);
    }

    /** The first lines of text. */
    List<String> sample() {
        List<String> lines = new ArrayList<>();
        PieceRows rows = new PieceRows(
                files.stream()
                        .filter(file -> encoding == Encoding.TEXT)
                        .map(file ->
                                new Tuple2<>(new Splits.Piece(file.getPath().toUri(), 0, file.getLen(), false), ""))
                        .toList(),
                encoding,
                settings.hadoop(),
                new TypedText('\t', false));
        while (lines.size() < SAMPLED_LINES && rows.hasNext()) {
            lines.add(rows.next());
        }
        rows.close();
        return lines;
    }

    /** Those that the files declare, if any. */
    List<String> columnNames(Session session) throws IOException {
        if (encoding.isColumnar()) {
            return List.of(read(session, files.subList(0, 1)).columns());
        }
        if (encoding == Encoding.AVRO) {
            try (DataFileReader<Object> file = new DataFileReader<>(
                    new FsInput(files.get(0).getPath(), settings.hadoop()), new GenericDatumReader<>())) {
                Schema schema = file.getSchema();
                return schema.getType() == Schema.Type.RECORD
                        ? schema.getFields().stream().map(Schema.Field::name).toList()
                        : List.of();
            }
        }
        return input.sidecar(SchemaFile.NAME).stream()
                .flatMap(file ->
                        SchemaFile.read(file, settings.hadoop(), new SourceFile(location, "").span(0, 0))
                                .fields()
                                .stream())
                .map(field -> Objects.toString(field.name(), ""))
                .toList();
    }

    /** Each row as text, after its place if that counts. */
    JavaRDD<String> rows(Session session, TypedText text) throws IOException {
        JavaRDD<String> rows = encoding.isColumnar() ? columnar(session, text) : inPieces(session, text);
        return !rules.counts(Rules.Order.ROWS)
                ? rows
                : rows.zipWithIndex()
                        .map(row -> "row " + (row._2() + 1)
                                + (row._1().indexOf(RowSyntax.PLACE) < 0 ? String.valueOf(RowSyntax.PLACE) : " of ")
                                + row._1());
    }

    private JavaRDD<String> inPieces(Session session, TypedText text) throws IOException {
        Map<URI, String> places = new HashMap<>();
        placed().forEach((file, place) -> places.put(file.getPath().toUri(), place));
        List<Splits.Task> tasks = Splits.plan(session, files);
        Broadcast<SerializableConfiguration> hadoop = session.hadoop();
        Encoding format = encoding;
        return session.context()
                .parallelize(tasks, Math.max(1, tasks.size()))
                .flatMap(task -> new PieceRows(
                        task.pieces().stream()
                                .map(piece -> new Tuple2<>(piece, requireNonNull(places.get(piece.file()))))
                                .toList(),
                        format,
                        hadoop.value().value(),
                        text));
    }

    private JavaRDD<String> columnar(Session session, TypedText text) {
        Map<FileStatus, String> places = placed();
        // Spark reads the largest files first.
        Collection<List<FileStatus>> groups = files.stream()
                .collect(Collectors.groupingBy(
                        file -> rules.counts(Rules.Order.ROWS)
                                ? file.getPath().toString()
                                : requireNonNull(places.get(file)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
        List<JavaRDD<String>> rows = new ArrayList<>();
        for (List<FileStatus> group : groups) {
            Dataset<Row> table = read(session, group);
            StructType schema = table.schema();
            String place = requireNonNull(places.get(group.get(0)));
            rows.add(SparkInternals.rows(table).map(row -> place.concat(text.ofSpark(row, schema))));
        }
        return rows.stream().reduce(JavaRDD::union).orElseThrow();
    }

    private Dataset<Row> read(Session session, List<FileStatus> group) {
        return session.spark()
                .read()
                .format(encoding.toString())
                .option("mergeSchema", true)
                .load(group.stream()
                        .map(file -> file.getPath().toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"))
                        .toArray(String[]::new));
    }

    /** A folder such as {@code day=3} holds a value that its rows do not. */
    private Map<FileStatus, String> placed() {
        Map<FileStatus, String> places = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            String path = parts.get(i).getPath().getParent() + "/";
            String folders = roots.stream()
                    .filter(path::startsWith)
                    .limit(1)
                    .flatMap(root -> Stream.of(StringUtils.split(path.substring(root.length()), '/')))
                    .filter(name -> rules.byFolder() || name.contains("="))
                    .collect(Collectors.joining("/"));
            String place = (folders + (rules.counts(Rules.Order.PARTS) ? " part " + i : "")).strip();
            places.put(parts.get(i), place.isEmpty() ? "" : TypedText.bytesOf(place) + RowSyntax.PLACE);
        }
        return places;
    }
}

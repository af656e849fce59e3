package io.pigonspark.spark.format.text;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.session.Session;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/**
 * Moves the cuts in a file of multi-line CSV to the ends of records. Whether a line begins inside quotes depends on all
 * that comes before it, so a first pass reads each piece under both assumptions, and their outcomes are then chained.
 */
final class RecordBounds {
    private static final long NO_END = -1;

    private RecordBounds() {}

    /** Where the first record that ends in a piece does so, and whether the piece's last line ends inside quotes. */
    record Outcome(long firstEnd, boolean inQuotes) implements Serializable {
        Outcome after(CsvSyntax.Ending ending, long lineEnd) {
            return new Outcome(
                    firstEnd == NO_END && ending == CsvSyntax.Ending.RECORD_ENDS ? lineEnd : firstEnd,
                    ending == CsvSyntax.Ending.IN_QUOTES);
        }
    }

    /** A piece's outcome if it begins outside quotes, and if it begins inside. */
    @DefaultSerializer(JavaSerializer.class)
    record Survey(Outcome outside, Outcome inside) implements Serializable {
        /** For a piece that cannot be surveyed, and so is read with the one before it. */
        static final Survey UNKNOWN = new Survey(new Outcome(NO_END, false), new Outcome(NO_END, true));
    }

    static List<Splits.Task> align(Session session, List<Splits.Task> tasks, byte delimiter) {
        List<Splits.Piece> pieces =
                tasks.stream().flatMap(task -> task.pieces().stream()).toList();
        Set<URI> cut = pieces.stream()
                .filter(piece -> piece.start() > 0)
                .map(Splits.Piece::file)
                .collect(Collectors.toSet());
        List<Splits.Piece> doubtful = pieces.stream()
                .filter(piece -> cut.contains(piece.file()))
                .filter(piece ->
                        !HadoopLines.areNeededFor(piece, session.settings().hadoop()))
                .toList();
        Broadcast<SerializableConfiguration> hadoop = session.hadoop();
        Map<Splits.Piece, Survey> surveys = doubtful.isEmpty()
                ? Map.of()
                : session.context()
                        .parallelize(doubtful, doubtful.size())
                        .mapToPair(piece ->
                                new Tuple2<>(piece, survey(piece, hadoop.value().value(), delimiter)))
                        .collectAsMap();
        return align(tasks, piece -> surveys.getOrDefault(piece, Survey.UNKNOWN));
    }

    static List<Splits.Task> align(List<Splits.Task> tasks, Function<Splits.Piece, Survey> surveys) {
        List<Splits.Task> aligned = new ArrayList<>();
        List<Splits.Piece> latest = new ArrayList<>();
        boolean inQuotes = false;
        for (Splits.Task task : tasks) {
            List<Splits.Piece> pieces = new ArrayList<>();
            for (Splits.Piece piece : task.pieces()) {
                Survey survey = surveys.apply(piece);
                Outcome outcome = inQuotes && piece.start() > 0 ? survey.inside : survey.outside;
                inQuotes = outcome.inQuotes;
                long end = piece.start() + piece.length();
                long start = piece.start() == 0 ? 0 : outcome.firstEnd;
                if (piece.start() > 0) {
                    Splits.Piece before = latest.remove(latest.size() - 1);
                    latest.add(before.between(before.start(), start == NO_END ? end : start));
                }
                if (start != NO_END) {
                    pieces.add(piece.between(start, Math.max(start, end)));
                    latest = pieces;
                }
            }
            if (!pieces.isEmpty()) {
                aligned.add(new Splits.Task(task.index(), pieces, task.hosts()));
            }
        }
        return aligned;
    }

    private static Survey survey(Splits.Piece piece, Configuration hadoop, byte delimiter) {
        try (PlainLines source = PlainLines.open(piece, hadoop)) {
            return survey(source, new CsvSyntax(delimiter, false));
        } catch (IOException e) {
            throw piece.unreadable(e);
        }
    }

    static Survey survey(PlainLines source, CsvSyntax syntax) throws IOException {
        Outcome outside = Survey.UNKNOWN.outside;
        Outcome inside = Survey.UNKNOWN.inside;
        Lines lines = new Lines();
        for (source.fill(lines); lines.count > 0; source.fill(lines)) {
            for (int line = 0; line < lines.count; line++) {
                long end = source.placeOf(lines.ends[line]);
                CsvSyntax.Ending ending = syntax.ending(lines, line, outside.inQuotes);
                inside = inside.after(
                        inside.inQuotes == outside.inQuotes ? ending : syntax.ending(lines, line, inside.inQuotes),
                        end);
                outside = outside.after(ending, end);
            }
        }
        return new Survey(outside, inside);
    }
}

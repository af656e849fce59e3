package io.pigonspark.spark.compare;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.spark.api.java.JavaRDD;
import org.slf4j.LoggerFactory;

/** Compares two outputs as multisets of rows. */
public final class Comparison {
    private static final String USUAL_DELIMITERS = "\t\1|;,";
    private static final long ROWS_PER_TASK = 2_000_000;

    private final Rules rules;
    private final StoredRows left;
    private final StoredRows right;

    private Comparison(Settings settings, String left, String right, Rules rules) throws IOException {
        this.rules = rules;
        this.left = new StoredRows(settings, left, rules);
        this.right = new StoredRows(settings, right, rules);
    }

    public static Outcome of(Settings settings, String left, String right, Rules rules) {
        try {
            Comparison comparison = new Comparison(settings, left, right, rules);
            try (Session session = new Session(settings.sparkAccess().provider().session(), settings)) {
                return session.work("compare", 0, () -> comparison.run(session));
            }
        } catch (ScriptError error) {
            throw new ScriptError(error.code(), null, error.getMessage(), error.hint());
        } catch (Exception e) {
            // Spark throws its checked exceptions undeclared.
            LoggerFactory.getLogger(Comparison.class).warn("the comparison has failed", e);
            throw new ScriptError(
                    ErrorCode.INPUT,
                    null,
                    Causes.find(e, DataError.class)
                            .map(DataError::getMessage)
                            .orElse("cannot compare " + left + " with " + right + ": " + Causes.describe(e)));
        }
    }

    private Outcome run(Session session) throws IOException {
        RowSyntax syntax = new RowSyntax(
                rules.delimiter() != null ? rules.delimiter() : delimiter(), !rules.counts(Rules.Order.MEMBERS));
        TypedText text =
                new TypedText(syntax.delimiter(), left.encoding != Encoding.TEXT && right.encoding != Encoding.TEXT);
        List<String> names = rules.key().isEmpty() ? List.of() : left.columnNames(session);
        names = names.isEmpty() && !rules.key().isEmpty() ? right.columnNames(session) : names;
        Differences differences = new Differences(syntax, rules, key(names), names);
        JavaRDD<String> leftRows = left.rows(session, text).map(syntax::canonical);
        JavaRDD<String> rightRows = right.rows(session, text).map(syntax::canonical);
        Fingerprint ofLeft = Fingerprint.of(leftRows);
        Fingerprint ofRight = Fingerprint.of(rightRows);
        Outcome.Side leftSide = side(left, ofLeft, syntax);
        Outcome.Side rightSide = side(right, ofRight, syntax);
        BitSet unlike = ofLeft.bucketsUnlike(ofRight);
        if (unlike.isEmpty()) {
            return new Outcome(leftSide, rightSide, 0, List.of());
        }
        long suspects = ofLeft.rows(unlike::get) + ofRight.rows(unlike::get);
        JavaRDD<Unpaired.Surplus> surplus = new Unpaired(syntax, rules.tolerance())
                .of(session, within(leftRows, unlike), within(rightRows, unlike), (int) (1 + suspects / ROWS_PER_TASK));
        Tally tally = differences.of(surplus);
        return new Outcome(leftSide, rightSide, tally.tolerated(), tally.differences());
    }

    private static JavaRDD<String> within(JavaRDD<String> rows, BitSet buckets) {
        return rows.filter(row -> buckets.get(Fingerprint.bucketOf(row)));
    }

    private static Outcome.Side side(StoredRows stored, Fingerprint rows, RowSyntax syntax) {
        String delimiter = syntax.delimiter() == '\t'
                ? "tabs"
                : "'" + StringEscapeUtils.escapeJava(String.valueOf(syntax.delimiter())) + "'";
        return new Outcome.Side(
                stored.location,
                stored.encoding == Encoding.TEXT ? "text split at " + delimiter : stored.encoding.toString(),
                rows.rows(bucket -> true));
    }

    /** The first usual one that splits most of the first lines. Both sides are split alike, so a wrong choice hides no change. */
    private char delimiter() {
        List<String> lines = Stream.concat(left.sample().stream(), right.sample().stream())
                .filter(line -> !line.isEmpty())
                .toList();
        return (char) USUAL_DELIMITERS
                .chars()
                .filter(mark -> 2
                                * lines.stream()
                                        .filter(line -> new RowSyntax((char) mark, false)
                                                        .parse(line)
                                                        .parts()
                                                        .size()
                                                > 1)
                                        .count()
                        > lines.size())
                .findFirst()
                .orElse('\t');
    }

    private List<Integer> key(List<String> names) {
        return rules.key().stream()
                .map(column -> {
                    if (!column.matches("\\$?\\d{1,6}") && !names.contains(column)) {
                        throw new ScriptError(
                                ErrorCode.ARGUMENT,
                                null,
                                "there is no column `" + column + "`",
                                names.isEmpty()
                                        ? "these files have no names; give positions, from 0"
                                        : "the columns are " + String.join(", ", names));
                    }
                    return names.contains(column) ? names.indexOf(column) : Integer.parseInt(column.replace("$", ""));
                })
                .toList();
    }
}

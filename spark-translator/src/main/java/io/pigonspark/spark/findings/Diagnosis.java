package io.pigonspark.spark.findings;

import io.pigonspark.spark.value.DataError;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in words what a run lost or padded, and names the cause where the counts point to one. */
public final class Diagnosis {
    private static final Pattern DECIMAL_COMMA = Pattern.compile("\\s*-?[\\d.]+,\\d+\\s*");
    private static final List<String> DELIMITERS = List.of("\t", ",", ";", "|", "\u0001");

    private Diagnosis() {}

    /** A line for each finding, then a hint for each likely cause. */
    public static List<String> lines(Collection<Finding> findings) {
        List<Finding> faults = findings.stream()
                .filter(finding -> finding.topic().event() != Finding.Event.RECORD_READ)
                .filter(finding -> finding.topic().event() != Finding.Event.COUNTER)
                .sorted(Comparator.<Finding, String>comparing(
                                finding -> finding.topic().statement(),
                                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                        .thenComparing(finding -> finding.topic().event())
                        .thenComparing(finding -> finding.topic().field()))
                .toList();
        // Every other symptom of such a file follows from this cause, and would mislead.
        Set<String> wideFiles =
                faults.stream().filter(Diagnosis::isWide).map(Finding::file).collect(Collectors.toSet());
        Stream<String> hints = faults.stream()
                .filter(finding -> isWide(finding) || !wideFiles.contains(finding.file()))
                .flatMap(finding -> cause(finding, findings).stream())
                .distinct()
                .map(hint -> "hint: " + hint);
        return Stream.concat(faults.stream().map(Diagnosis::line), hints).toList();
    }

    /** The number of records in each location that was loaded. */
    public static Map<String, Long> recordsRead(Collection<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.topic().event() == Finding.Event.RECORD_READ)
                .collect(Collectors.toMap(finding -> finding.topic().field(), Finding::count, Math::max, TreeMap::new));
    }

    /** A line for each counter, summed over the statements that add to it. */
    public static List<String> counters(Collection<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.topic().event() == Finding.Event.COUNTER)
                .collect(Collectors.toMap(
                        finding -> visible(
                                finding.topic().field() + ", " + finding.topic().detail()),
                        Finding::count,
                        Long::sum,
                        TreeMap::new))
                .entrySet()
                .stream()
                .map(counter -> String.format(Locale.ROOT, "Counter %s: %,d", counter.getKey(), counter.getValue()))
                .toList();
    }

    private static boolean isWide(Finding finding) {
        return finding.topic().event() == Finding.Event.UTF16_FILE;
    }

    private static String line(Finding finding) {
        Finding.Topic topic = finding.topic();
        String field = topic.field().isEmpty() ? "" : " of `" + topic.field() + "`";
        String what = switch (topic.event()) {
            case FAILED_CAST ->
                count(finding, "value") + field + " could not be cast to " + topic.detail() + " and became null";
            case SHORT_ROW ->
                count(finding, "row") + " ended before `" + topic.field()
                        + "`, which is null there with the fields after it";
            case LONG_ROW -> count(finding, "row") + " had fields after `" + topic.field() + "`, which were cut off";
            case EMPTY_ROW -> count(finding, "empty line") + " became nulls";
            case BAD_RECORD -> count(finding, "record") + " could not be read whole, and what is missing is null";
            case LOST_RECORD -> count(finding, "record") + " could not be read and gave no row";
            case DAMAGED_FILE -> "records were lost at " + count(finding, "damaged place");
            case UTF16_FILE -> count(finding, "file") + " began as UTF-16 text does";
            case WARNING -> topic.field() + " gave " + count(finding, "warning") + " of the kind " + topic.detail();
            case RECORD_READ, COUNTER -> throw new IllegalArgumentException("no fault: " + topic);
        };
        boolean quotes = topic.event() != Finding.Event.EMPTY_ROW
                && topic.event() != Finding.Event.UTF16_FILE
                && !(topic.event() == Finding.Event.WARNING && finding.sample().isEmpty());
        String sample = (quotes ? ", such as " + DataError.quote(visible(finding.sample())) : "")
                + (finding.file().isEmpty() ? "" : " in " + finding.file());
        // An inline relation has a numbered alias, which its author would not know.
        String alias = Character.isDigit(topic.alias().charAt(0)) ? "" : "in `" + topic.alias() + "`, ";
        return topic.statement() + ": warning: " + alias + what + sample;
    }

    private static Optional<String> cause(Finding finding, Collection<Finding> all) {
        Finding.Event event = finding.topic().event();
        String sample = finding.sample();
        boolean onlyFirstLines = finding.atFileStart() == finding.count();
        if (event == Finding.Event.UTF16_FILE) {
            return Optional.of("Pig reads text as UTF-8; convert the file, as with iconv -f UTF-16 -t UTF-8");
        }
        if (event == Finding.Event.SHORT_ROW
                && !sample.contains(finding.topic().detail())
                && finding.count() * 2 > rowsRead(finding, all)) {
            return DELIMITERS.stream()
                    .filter(sample::contains)
                    .max(Comparator.comparingInt(
                            other -> sample.length() - sample.replace(other, "").length()))
                    .map(other -> "the delimiter looks wrong: at "
                            + finding.topic().statement() + ", load USING PigStorage('" + visible(other) + "')");
        }
        if (event == Finding.Event.FAILED_CAST && DECIMAL_COMMA.matcher(sample).matches()) {
            return Optional.of(
                    "the numbers have commas: load them as chararray, and REPLACE the comma before the cast");
        }
        if ((event == Finding.Event.FAILED_CAST && sample.contains("\""))
                || (event == Finding.Event.LONG_ROW
                        && sample.matches(
                                "(?s).*\".*" + Pattern.quote(finding.topic().detail()) + ".*\".*"))) {
            return Optional.of(
                    "this looks like quoted CSV; PigStorage keeps the quotes, and splits at a delimiter inside them");
        }
        if (onlyFirstLines && (event == Finding.Event.FAILED_CAST || event == Finding.Event.SHORT_ROW)) {
            return Optional.of("the first line looks like a " + (event == Finding.Event.SHORT_ROW ? "title" : "header")
                    + " row; Pig loads it as data, so FILTER it out");
        }
        return Optional.empty();
    }

    private static long rowsRead(Finding finding, Collection<Finding> all) {
        return all.stream()
                .filter(other -> other.topic().event() == Finding.Event.RECORD_READ
                        && other.topic().statement().equals(finding.topic().statement()))
                .mapToLong(Finding::count)
                .max()
                .orElse(0);
    }

    /** Data must not move a terminal's cursor. */
    public static String visible(String text) {
        return Pattern.compile("\\p{Cc}")
                .matcher(text.replace("\t", "\\t"))
                .replaceAll(control -> String.format(
                        Locale.ROOT, "\\\\u%04X", (int) control.group().charAt(0)));
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    private static String count(Finding finding, String noun) {
        return count(finding.count(), noun);
    }
}

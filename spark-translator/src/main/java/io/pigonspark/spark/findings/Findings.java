package io.pigonspark.spark.findings;

import io.pigonspark.spark.value.Texts;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.AccumulatorV2;

/**
 * Counts what happens to rows and values in a batch. A partition can be computed more than once, by a retry, by ORDER's
 * sampling or for a second STORE, so its count is that of the attempt which got furthest and not their sum.
 */
public final class Findings extends AccumulatorV2<Finding, List<Finding>> {
    private static final int LONGEST_SAMPLE = 200;

    /** The file that this thread is reading, for the casts that follow the reader in one task. */
    private static final ThreadLocal<Reading> CURRENT_FILE =
            ThreadLocal.withInitial(() -> new Reading("", "", new HashSet<>()));

    private final Map<Place, Finding> counted = new HashMap<>();

    /** In a task, which of its splits each LOAD is reading. */
    private final Map<List<String>, Integer> splits = new HashMap<>();

    private record Place(Finding.Topic topic, int partition) implements Serializable {}

    private record Reading(String file, String firstLine, Set<Finding.Topic> noted) {}

    /** A UNION can read one split of a LOAD in several of its partitions, so the LOAD's findings go by the split. */
    public synchronized void readingSplit(Finding.Topic load, int index) {
        splits.put(List.of(load.alias(), load.statement()), index);
    }

    /** The first line is empty for a piece from the middle of a file. */
    public static void readingFrom(String file, String firstLine) {
        CURRENT_FILE.set(new Reading(file, firstLine, new HashSet<>()));
    }

    public static void doneReading() {
        CURRENT_FILE.remove();
    }

    /** Counts one row or value. The first of a topic in a file is taken to be from its first line if that has its text. */
    public void note(Finding.Topic topic, UTF8String sample) {
        String text = Texts.slice(sample, 0, Math.min(sample.numBytes(), LONGEST_SAMPLE))
                .toString();
        Reading reading = CURRENT_FILE.get();
        boolean atFileStart =
                !reading.firstLine.isEmpty() && reading.noted.add(topic) && reading.firstLine.contains(text);
        add(new Finding(topic, 1, atFileStart ? 1 : 0, text, reading.file));
    }

    @Override
    public synchronized void add(Finding finding) {
        Finding.Topic topic = finding.topic();
        int partition = splits.getOrDefault(List.of(topic.alias(), topic.statement()), TaskContext.getPartitionId());
        counted.merge(new Place(topic, partition), finding, Finding::plus);
    }

    @Override
    public synchronized void merge(AccumulatorV2<Finding, List<Finding>> other) {
        ((Findings) other)
                .counted.forEach((place, finding) ->
                        counted.merge(place, finding, (old, again) -> again.count() > old.count() ? again : old));
    }

    /** One finding for each topic. */
    @Override
    public synchronized List<Finding> value() {
        Map<Finding.Topic, Finding> byTopic = new LinkedHashMap<>();
        counted.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> entry.getKey().partition))
                .forEach(entry -> byTopic.merge(entry.getKey().topic, entry.getValue(), Finding::plus));
        return List.copyOf(byTopic.values());
    }

    @Override
    public synchronized boolean isZero() {
        return counted.isEmpty();
    }

    @Override
    public synchronized Findings copy() {
        Findings copy = new Findings();
        copy.counted.putAll(counted);
        return copy;
    }

    @Override
    public Findings copyAndReset() {
        return new Findings();
    }

    @Override
    public synchronized void reset() {
        counted.clear();
    }
}

package io.pigonspark.spark.compare;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The number of differences of each kind, with the first few in the order of their text. */
final class Tally implements Serializable {
    private final int samples;
    private final Map<Kind, Long> counts = new TreeMap<>();
    private final Map<Kind, TreeSet<String>> examples = new TreeMap<>();
    private long tolerated;

    /** Kinds are shown by rank. */
    @DefaultSerializer(JavaSerializer.class)
    record Kind(int rank, String label) implements Serializable, Comparable<Kind> {
        @Override
        public int compareTo(Kind other) {
            return Integer.compare(rank, other.rank);
        }
    }

    Tally(int samples) {
        this.samples = samples;
    }

    Tally add(Kind kind, long count, Collection<String> more) {
        counts.merge(kind, count, Long::sum);
        TreeSet<String> kept = examples.computeIfAbsent(kind, unseen -> new TreeSet<>());
        kept.addAll(more);
        while (kept.size() > samples) {
            kept.pollLast();
        }
        return this;
    }

    Tally tolerate(long rows) {
        tolerated += rows;
        return this;
    }

    /** How many rows of the left have a partner only by the tolerance. */
    long tolerated() {
        return tolerated;
    }

    Tally merge(Tally other) {
        tolerated += other.tolerated;
        other.counts.forEach((kind, count) -> add(kind, count, requireNonNull(other.examples.get(kind))));
        return this;
    }

    List<Outcome.Difference> differences() {
        return counts.entrySet().stream()
                .map(kind -> new Outcome.Difference(
                        kind.getKey().label,
                        kind.getValue(),
                        requireNonNull(examples.get(kind.getKey())).stream()
                                .map(TypedText::shown)
                                .toList()))
                .toList();
    }
}

package io.pigonspark.spark.compare;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs values of the left with values of the right that are within the tolerance, and leaves as few as it can. */
final class Pairing {
    /** In a larger crowd of close values, only neighbours are tried. That can miss a pair, but makes no wrong one. */
    private static final int MOST_SEARCHED = 2_000;

    private Pairing() {}

    /** A value, with how many more times the left has it than the right. */
    static final class Entry {
        final Value value;
        private double @Nullable [] measures;
        long surplus;

        Entry(Value value, long surplus) {
            this.value = value;

            this.surplus = surplus;
        }

        double[] measures() {
            if (measures == null) {
                measures = value.measures();
            }
            return measures;
        }
    }

    static List<Entry> entries(List<Value> left, List<Value> right) {
        return Stream.concat(
                        left.stream().map(value -> new Entry(value, 1)),
                        right.stream().map(value -> new Entry(value, -1)))
                .toList();
    }

    /** The entries that keep a surplus, which is changed in place. */
    static List<Entry> unpaired(List<Entry> entries, Tolerance tolerance) {
        if (entries.size() == 2) {
            pair(entries, tolerance);
        } else {
            entries.stream()
                    .collect(Collectors.groupingBy(entry -> entry.value.skeleton()))
                    .values()
                    .forEach(alike -> narrow(alike, 0, tolerance));
        }
        return entries.stream().filter(entry -> entry.surplus != 0).toList();
    }

    /** Cuts the entries at the gaps in each measure in turn, so that few are left to try against each other. */
    private static void narrow(List<Entry> alike, int measure, Tolerance tolerance) {
        if (alike.size() <= 2 || measure == alike.get(0).measures().length) {
            pair(alike, tolerance);
            return;
        }
        List<Entry> sorted = alike.stream()
                .sorted(Comparator.comparingDouble(entry -> entry.measures()[measure]))
                .toList();
        int terms = sorted.get(0).value.skeleton().length();
        int start = 0;
        for (int i = 1; i <= sorted.size(); i++) {
            if (i == sorted.size()
                    || tolerance.separates(
                            sorted.get(i - 1).measures()[measure], sorted.get(i).measures()[measure], terms)) {
                narrow(sorted.subList(start, i), measure + 1, tolerance);
                start = i;
            }
        }
    }

    private static void pair(List<Entry> crowd, Tolerance tolerance) {
        List<Entry> left = crowd.stream().filter(entry -> entry.surplus > 0).toList();
        List<Entry> right = crowd.stream().filter(entry -> entry.surplus < 0).toList();
        if (left.size() > 1
                && right.size() > 1
                && crowd.get(0).measures().length > 0
                && crowd.stream().mapToLong(entry -> Math.abs(entry.surplus)).sum() <= MOST_SEARCHED) {
            search(copies(left), copies(right), tolerance);
            return;
        }
        for (int l = 0, r = 0; l < left.size() && r < right.size(); ) {
            Entry a = left.get(l);
            Entry b = right.get(r);
            if (a.value.isCloseTo(b.value, tolerance)) {
                long pairs = Math.min(a.surplus, -b.surplus);
                a.surplus -= pairs;
                b.surplus += pairs;
                l += a.surplus == 0 ? 1 : 0;
                r += b.surplus == 0 ? 1 : 0;
            } else if (right.size() == 1 || (left.size() > 1 && Arrays.compare(a.measures(), b.measures()) < 0)) {
                l++;
            } else {
                r++;
            }
        }
    }

    private static List<Entry> copies(List<Entry> entries) {
        return entries.stream()
                .flatMap(entry -> Collections.nCopies((int) Math.abs(entry.surplus), entry).stream())
                .toList();
    }

    /** A maximum matching, by augmenting paths. */
    private static void search(List<Entry> left, List<Entry> right, Tolerance tolerance) {
        List<int[]> close = left.stream()
                .map(a -> IntStream.range(0, right.size())
                        .filter(r -> a.value.isCloseTo(right.get(r).value, tolerance))
                        .toArray())
                .toList();
        int[] partners = new int[right.size()];
        Arrays.fill(partners, -1);
        for (int l = 0; l < left.size(); l++) {
            augment(l, close, partners, new boolean[right.size()]);
        }
        for (int r = 0; r < right.size(); r++) {
            if (partners[r] >= 0) {
                left.get(partners[r]).surplus--;
                right.get(r).surplus++;
            }
        }
    }

    private static boolean augment(int l, List<int[]> close, int[] partners, boolean[] visited) {
        for (boolean takesFree : new boolean[] {true, false}) {
            for (int r : close.get(l)) {
                if (!visited[r] && (partners[r] < 0) == takesFree) {
                    visited[r] = true;
                    if (takesFree || augment(partners[r], close, partners, visited)) {
                        partners[r] = l;
                        return true;
                    }
                }
            }
        }
        return false;
    }
}

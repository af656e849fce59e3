package io.pigonspark.submit.assess;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What has been found out about one script, under all the calls of it. */
final class Assessment {
    final Path script;
    final Set<String> reads = new LinkedHashSet<>();
    final Set<String> writes = new LinkedHashSet<>();
    final Set<Path> callers = new TreeSet<>();

    /** The files that it brings in with run, exec or IMPORT. */
    final Set<Path> includes = new HashSet<>();

    private final Map<List<Object>, Remark> remarks = new LinkedHashMap<>();

    Assessment(Path script) {
        this.script = script;
    }

    /** A script is told of each thing that it needs once, and of other findings once for each line. */
    void add(Remark remark) {
        String place = remark.topic().verdict == Verdict.NEEDS ? "" : remark.placeIn(script);
        remarks.putIfAbsent(List.of(remark.topic(), remark.subject(), place), remark);
    }

    /** The worst come first. */
    List<Remark> remarks() {
        return remarks.values().stream()
                .sorted(Comparator.comparing((Remark remark) -> remark.topic().verdict)
                        .reversed())
                .toList();
    }

    Verdict verdict() {
        return remarks.values().stream()
                .map(remark -> remark.topic().verdict)
                .max(Comparator.naturalOrder())
                .orElse(Verdict.RUNS);
    }
}

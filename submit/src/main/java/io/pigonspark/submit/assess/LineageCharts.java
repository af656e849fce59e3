package io.pigonspark.submit.assess;

import io.pigonspark.submit.html.FlowChart;
import io.pigonspark.submit.html.Html;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Draws each family of scripts that feed one another. */
final class LineageCharts {
    private final Map<Assessment, List<Lineage.Link>> incoming;
    private final Map<Assessment, Set<Assessment>> neighbours = new LinkedHashMap<>();
    private final Set<Assessment> entered = new HashSet<>();
    private final Map<Assessment, FlowChart.Box> boxes = new HashMap<>();

    private LineageCharts(List<Lineage.Link> links) {
        incoming = links.stream().collect(Collectors.groupingBy(Lineage.Link::to));
        for (Lineage.Link link : links) {
            neighbours
                    .computeIfAbsent(link.from(), unseen -> new LinkedHashSet<>())
                    .add(link.to());
            neighbours
                    .computeIfAbsent(link.to(), unseen -> new LinkedHashSet<>())
                    .add(link.from());
        }
    }

    static Html of(List<Lineage.Link> links) {
        LineageCharts charts = new LineageCharts(links);
        List<Html> families = new ArrayList<>();
        for (Assessment script : charts.neighbours.keySet()) {
            if (!charts.entered.contains(script)) {
                FlowChart chart = new FlowChart();
                charts.family(script, new LinkedHashSet<>()).forEach(member -> charts.add(member, chart));
                families.add(Html.of("<div>%s</div>", chart.draw()));
            }
        }
        return links.isEmpty()
                ? Html.NOTHING
                : Html.of("<div class='flows'>%s</div>", families.stream().collect(Html.joining("\n")));
    }

    private Set<Assessment> family(Assessment script, Set<Assessment> members) {
        if (members.add(script)) {
            neighbours.getOrDefault(script, Set.of()).forEach(other -> family(other, members));
        }
        return members;
    }

    /** The arrow that would close a circle is left out. */
    private Optional<FlowChart.Box> add(Assessment script, FlowChart chart) {
        if (entered.add(script)) {
            List<FlowChart.Box> inputs = incoming.getOrDefault(script, List.of()).stream()
                    .flatMap(link -> add(link.from(), chart).stream())
                    .toList();
            FlowChart.Tone tone = switch (script.verdict()) {
                case RUNS -> FlowChart.Tone.GOOD;
                case NEEDS -> FlowChart.Tone.DOUBTFUL;
                case FAILS -> FlowChart.Tone.BAD;
            };
            boxes.put(
                    script,
                    chart.add(
                            Tree.name(script.script),
                            script.verdict() + (script.writes.isEmpty() ? "" : "; " + String.join(", ", script.writes)),
                            tone,
                            inputs));
        }
        return Optional.ofNullable(boxes.get(script));
    }
}

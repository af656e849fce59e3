package io.pigonspark.submit.assess;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.submit.html.Html;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** An estate as one page, which loads nothing and runs no script. */
final class HtmlReport {
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Pig scripts on Spark: assessment</title>
            <style>
            body{font:15px/1.45 system-ui,sans-serif;color:#222;background:#fff;max-width:70rem;margin:2rem auto;padding:0 1rem}
            h2{margin:2.2rem 0 .3rem}table{border-collapse:collapse;width:100%%}
            th,td{text-align:left;vertical-align:top;padding:.35rem .6rem;border-bottom:1px solid #ddd}
            code{overflow-wrap:anywhere}ul{margin:0;padding-left:1.1rem}small,.about{color:#666}
            .cards,.flows{display:flex;flex-wrap:wrap;gap:1rem;align-items:flex-start}.flows div{overflow-x:auto;max-width:100%%}
            .cards{align-items:stretch}.cards div{flex:1 1 12rem;padding:.8rem 1rem;border-radius:8px}.cards b{font-size:2.2rem;display:block}
            .runs{background:#e2f3e4}.needs{background:#fdf1d6}.fails{background:#fbe3e1}
            </style></head><body>
            <h1>Will our Pig scripts run on Spark?</h1>
            <p class="about">%s, read by pig-on-spark. Nothing was run, and no data was read.</p>
            <div class="cards">
            <div class="runs"><b>%s</b>run as they are</div>
            <div class="needs"><b>%s</b>need something: a parameter, a jar, a file or a service</div>
            <div class="fails"><b>%s</b>fail, and must be changed</div>
            </div>
            %s
            </body></html>
            """;

    private final Estate estate;
    private final Map<Assessment, Integer> numbers = new HashMap<>();

    private HtmlReport(Estate estate) {
        this.estate = estate;
        estate.scripts.forEach(script -> numbers.put(script, numbers.size()));
    }

    static String of(Estate estate) {
        return Html.of(
                        PAGE,
                        Diagnosis.count(estate.scripts.size(), "script"),
                        estate.count(Verdict.RUNS),
                        estate.count(Verdict.NEEDS),
                        estate.count(Verdict.FAILS),
                        new HtmlReport(estate).sections())
                .markup();
    }

    private Html sections() {
        return Stream.of(
                        section(
                                "What is in the way",
                                "The obstacle that blocks the most scripts comes first.",
                                table(
                                        estate.obstacles(),
                                        obstacle -> ranked(
                                                obstacle,
                                                Html.of(
                                                        "%s: <code>%s</code>",
                                                        obstacle.topic().label, obstacle.subject())),
                                        "Scripts",
                                        "Obstacle",
                                        "Where")),
                        section(
                                "Where results may differ from Pig's",
                                "Check these scripts with compare.",
                                table(
                                        estate.departures(),
                                        departure -> ranked(departure, Html.of("%s", departure.example())),
                                        "Scripts",
                                        "Difference",
                                        "Where")),
                        section(
                                "Which script feeds which",
                                "An arrow leads from a script to one that reads its output.",
                                LineageCharts.of(estate.lineage)),
                        section(
                                "Every script",
                                "The worst verdicts come first.",
                                table(
                                        estate.scripts.stream()
                                                .sorted(Comparator.comparing(Assessment::verdict)
                                                        .reversed())
                                                .toList(),
                                        this::row,
                                        "Verdict",
                                        "Script",
                                        "Findings")),
                        section(
                                "Not assessed",
                                "These files could not be followed.",
                                estate.warnings.stream()
                                        .map(warning -> Html.of("<p>%s</p>", warning))
                                        .collect(Html.joining())))
                .collect(Html.joining("\n"));
    }

    private static Html section(String heading, String about, Html body) {
        return body.equals(Html.NOTHING) ? body : Html.of("<h2>%s</h2><p class='about'>%s</p>%s", heading, about, body);
    }

    private static <T> Html table(List<T> rows, Function<T, Html> row, String... headings) {
        return rows.isEmpty()
                ? Html.NOTHING
                : Html.of(
                        "<table><tr>%s</tr>\n%s</table>",
                        Stream.of(headings)
                                .map(heading -> Html.of("<th>%s</th>", heading))
                                .collect(Html.joining()),
                        rows.stream().map(row).collect(Html.joining("\n")));
    }

    private Html ranked(Estate.Obstacle obstacle, Html what) {
        Html links = obstacle.scripts().stream()
                .map(script ->
                        Html.of("<a href='#s%s'>%s</a>", requireNonNull(numbers.get(script)), Tree.name(script.script)))
                .collect(Html.joining(", "));
        int count = obstacle.scripts().size();
        return Html.of(
                "<tr><td>%s</td><td>%s</td><td>%s</td></tr>",
                count,
                what,
                count <= 4 ? links : Html.of("<details><summary>%s scripts</summary>%s</details>", count, links));
    }

    private Html row(Assessment script) {
        return Html.of(
                "<tr id='s%s'><td class='%s'>%s</td><td><code>%s</code>%s</td><td><ul>%s</ul></td></tr>",
                requireNonNull(numbers.get(script)),
                script.verdict(),
                script.verdict(),
                script.script,
                script.callers.stream()
                        .map(caller -> Html.of("<br><small>called by %s</small>", caller))
                        .collect(Html.joining()),
                script.remarks().stream()
                        .map(remark -> Html.of(
                                "<li><b>%s</b> %s <small>%s</small>%s</li>",
                                remark.placeIn(script.script),
                                remark.message(),
                                "[" + remark.topic().label + "]",
                                remark.hint() == null ? Html.NOTHING : Html.of("<br><small>%s</small>", remark.hint())))
                        .collect(Html.joining()));
    }
}

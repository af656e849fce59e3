package io.pigonspark.submit.notebook;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.run.Glimpse;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.html.FlowChart;
import io.pigonspark.submit.html.Html;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.Jobs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Shows results in a notebook: the first rows as a table, and a plan as a drawing. */
final class CellDisplay extends Display {
    private static final String ROWS = "pigonspark.preview.rows";
    private static final int USUAL_ROWS = 20;
    private static final int MOST_ROWS = 10_000;

    private final Outputs outputs;
    private final Settings settings;

    CellDisplay(Outputs outputs, Settings settings) {
        super(outputs.cutText());
        this.outputs = outputs;
        this.settings = settings;
    }

    @Override
    protected void dump(Jobs jobs, Relation relation, Span statement) {
        String wanted = settings.get(ROWS).orElse(String.valueOf(USUAL_ROWS));
        int most = NumberUtils.toInt(wanted, 0);
        if (most < 1 || most > MOST_ROWS) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, statement, ROWS + " must be from 1 to " + MOST_ROWS + ", not '" + wanted + "'");
        }
        List<Glimpse> found = jobs.preview(relation, most + 1, statement);
        List<Glimpse> rows = found.subList(0, Math.min(most, found.size()));
        String count = found.size() > most
                ? "The first " + Diagnosis.count(most, "row") + "; there are more. SET " + ROWS + " changes the number."
                : Diagnosis.count(rows.size(), "row");
        outputs.show(
                Stream.concat(rows.stream().map(Tables::asText), Stream.of(count))
                        .collect(Collectors.joining("\n")),
                Html.of("%s<div class='dim'>%s</div>", Tables.ofRows(relation.schema(), rows), count));
    }

    @Override
    protected void describe(String name, Schema schema) {
        String text = SchemaText.describe(name, schema);
        outputs.show(
                text,
                schema.isOpen()
                        ? Html.of("<pre>%s</pre>", text)
                        : Html.of("<b>%s</b>%s", name, Tables.ofSchema(schema)));
    }

    @Override
    protected void explain(List<Relation> relations, String plans) {
        FlowChart chart = new FlowChart();
        Map<Origin, FlowChart.Box> boxes = new HashMap<>();
        relations.forEach(relation -> draw(relation, chart, boxes));
        outputs.show(
                plans,
                Html.of(
                        "%s<details><summary>The plans in words</summary><pre>%s</pre></details>",
                        chart.draw(), plans));
    }

    /** One box for each statement. */
    private static FlowChart.Box draw(Relation last, FlowChart chart, Map<Origin, FlowChart.Box> boxes) {
        Origin origin = last.origin();
        FlowChart.Box box = boxes.get(origin);
        if (box == null) {
            List<FlowChart.Box> inputs = inputsOfStatement(last)
                    .map(input -> draw(input, chart, boxes))
                    .toList();
            Span span = origin.span();
            String text = Secrets.masked(span.file().text())
                    .substring(span.start(), span.end())
                    .replaceFirst("^\\$?\\w+\\s*=\\s*", "");
            box = chart.add(
                    origin.alias().startsWith("1-") ? "(inline)" : origin.alias(),
                    text,
                    inputs.isEmpty() ? FlowChart.Tone.DATA : FlowChart.Tone.STEP,
                    inputs);
            boxes.put(origin, box);
        }
        return box;
    }

    private static Stream<Relation> inputsOfStatement(Relation node) {
        return Stream.concat(
                node.inputs().stream()
                        .flatMap(input ->
                                input.origin().span().equals(node.origin().span())
                                        ? inputsOfStatement(input)
                                        : Stream.of(input)),
                // A scalar is one field picked from its relation.
                Plans.dependencies(node).stream()
                        .skip(node.inputs().size())
                        .flatMap(scalar -> scalar.inputs().stream()));
    }
}

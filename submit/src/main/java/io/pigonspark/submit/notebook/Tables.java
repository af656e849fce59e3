package io.pigonspark.submit.notebook;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.run.Glimpse;
import io.pigonspark.submit.html.Html;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows and schemas as HTML tables. */
final class Tables {
    private static final Schema UNKNOWN = Schema.open(Untyped.DYNAMIC);

    private Tables() {}

    /** A bag is a table inside its cell. */
    static Html ofRows(Schema schema, List<Glimpse> rows) {
        int width = Math.max(
                schema.fields().size(),
                rows.stream().mapToInt(row -> row.parts().size()).max().orElse(0));
        return Html.of(
                "<table><thead><tr>%s</tr></thead><tbody>%s</tbody></table>",
                IntStream.range(0, width)
                        .mapToObj(i -> heading(field(schema, i), i))
                        .collect(Html.joining()),
                rows.stream().map(row -> row(schema, row)).collect(Html.joining()));
    }

    static Html ofSchema(Schema schema) {
        return Html.of(
                "<table><thead><tr><th></th><th>field</th><th>type</th></tr></thead><tbody>%s</tbody></table>",
                fields(schema, 0));
    }

    /** A row as DUMP prints it, but for what is left out. */
    static String asText(Glimpse value) {
        Kind kind = value.kind();
        String cut = value.omitted() == 0 ? "" : "...";
        if (kind == null || !kind.isComplex()) {
            return value.text() + cut;
        }
        List<String> parts = value.parts().stream().map(Tables::asText).toList();
        return switch (kind) {
            case MAP ->
                IntStream.range(0, parts.size() / 2)
                        .mapToObj(i -> parts.get(2 * i) + "#" + parts.get(2 * i + 1))
                        .collect(Collectors.joining(",", "[", cut + "]"));
            case BAG -> "{" + String.join(",", parts) + cut + "}";
            default -> "(" + String.join(",", parts) + cut + ")";
        };
    }

    private static Html fields(Schema schema, int depth) {
        return IntStream.range(0, schema.fields().size())
                .mapToObj(i -> {
                    Field field = schema.fields().get(i);
                    return Html.of(
                            "<tr><td class='dim'>%s</td><td style='padding-left:%sem'>%s</td><td>%s</td></tr>%s",
                            depth == 0 ? "$" + i : "",
                            0.5 + 1.5 * depth,
                            Objects.toString(field.name(), "$" + i),
                            field.type() instanceof MapType
                                    ? SchemaText.of(field.type())
                                    : field.type().kind(),
                            fields(inside(field.type()), depth + 1));
                })
                .collect(Html.joining());
    }

    private static Html heading(Field field, int position) {
        return Html.of(
                "<th class='%s'>%s<div class='dim'>%s</div></th>",
                field.type().kind().isNumber() ? "number" : "",
                Objects.toString(field.name(), "$" + position),
                field.type().kind());
    }

    private static Html row(Schema schema, Glimpse row) {
        return Html.of(
                "<tr>%s%s</tr>",
                IntStream.range(0, row.parts().size())
                        .mapToObj(i -> {
                            Glimpse value = row.parts().get(i);
                            return Html.of(
                                    "<td class='%s'>%s</td>",
                                    value.kind() != null && value.kind().isNumber() ? "number" : "",
                                    value(field(schema, i).type(), value));
                        })
                        .collect(Html.joining()),
                row.omitted() == 0 ? Html.NOTHING : Html.of("<td>%s</td>", more(row, "field")));
    }

    private static Html value(Type type, Glimpse value) {
        Kind kind = value.kind();
        List<Glimpse> parts = value.parts();
        if (kind == null || (kind == Kind.BAG && parts.isEmpty())) {
            return Html.of("<i class='dim'>%s</i>", kind == null ? "null" : "empty bag");
        }
        return switch (kind) {
            case BAG -> Html.of("%s%s", ofRows(inside(type), parts), more(value, "row"));
            case TUPLE ->
                Html.of(
                        "(%s%s)",
                        IntStream.range(0, parts.size())
                                .mapToObj(i -> value(field(inside(type), i).type(), parts.get(i)))
                                .collect(Html.joining(", ")),
                        more(value, "field"));
            case MAP ->
                Html.of(
                        "%s%s",
                        IntStream.range(0, parts.size() / 2)
                                .mapToObj(i -> Html.of(
                                        "<div><b>%s</b><span class='dim'> # </span>%s</div>",
                                        parts.get(2 * i).text(),
                                        value(type instanceof MapType map ? map.value() : type, parts.get(2 * i + 1))))
                                .collect(Html.joining()),
                        more(value, "key"));
            default -> Html.of("%s%s", value.text(), more(value, "character"));
        };
    }

    private static Html more(Glimpse value, String noun) {
        return value.omitted() == 0
                ? Html.NOTHING
                : Html.of("<span class='dim'> \u2026 %s</span>", Diagnosis.count(value.omitted(), "more " + noun));
    }

    private static Field field(Schema schema, int position) {
        return position < schema.fields().size() ? schema.fields().get(position) : new Field(null, Untyped.DYNAMIC);
    }

    private static Schema inside(Type declared) {
        Type type = Loose.settled(declared);
        return type instanceof BagType bag ? bag.schema() : type instanceof TupleType tuple ? tuple.schema() : UNKNOWN;
    }
}

package io.pigonspark.submit.assess;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds where a difference from Pig could apply. docs/differences.md describes each. */
final class Departures {
    private static final Map<String, String> OF_CLASSES = Map.of(
            "JsonLoader", "fields are found by name, where Pig goes by position",
            "CSVExcelStorage",
                    "stray quotes, repeated headers and records across splits are read whole, where Pig garbles them",
            "CSVLoader", "a quote inside an unquoted field is text, where Pig swallows the rest of the row",
            "AvroStorage", "nulls in arrays of records, merged schemas and made-up schemas differ in details",
            "MultiStorage", "a key such as `..` or `_SUCCESS` is an error",
            "OrcStorage", "a timestamp in the hour that the JVM's zone skips is an hour off, unless that zone is UTC",
            "HCatStorer", "a partitioned table's columns are found by name, where Pig fails",
            "HBaseStorage", "with a column prefix, rows that Pig can lose are kept",
            "AppendToBag", "it changes its own copy of the bag, where in Pig later statements see the change");

    private Departures() {}

    static List<Remark> ofClass(FunctionSpec spec) {
        String name = spec.name().replaceFirst(".*\\.", "");
        boolean isNamesake =
                name.equals("JsonLoader") && !Catalog.shortName(spec).equals(name);
        return Stream.ofNullable(isNamesake ? null : OF_CLASSES.get(name))
                .map(what -> remark(name, spec.span(), what))
                .toList();
    }

    static Optional<Remark> ofCall(String className, Span call, List<Named> arguments) {
        List<Kind> kinds =
                arguments.stream().map(argument -> argument.type().kind()).toList();
        String name = className.replace(Catalog.BUILT_IN, "");
        return Optional.ofNullable(
                        switch (name) {
                            case "ROUND" ->
                                kinds.contains(Kind.INT) || kinds.contains(Kind.LONG)
                                        ? "a whole number stays as it is, where Pig rounds it through float"
                                        : null;
                            case "INDEXOF" ->
                                kinds.contains(Kind.BYTEARRAY) || kinds.contains(Kind.LONG)
                                        ? "an untyped or long argument is cast, where Pig gives null"
                                        : null;
                            case "ToDate" ->
                                kinds.size() == 3
                                        ? "a named time zone stays, where Pig turns it into an offset in a shuffle"
                                        : null;
                            default -> null;
                        })
                .map(what -> remark(name, call, what));
    }

    /** Those in the nodes that one statement has added to the plan. */
    static List<Remark> ofPlan(Relation result, Span statement) {
        List<Remark> remarks = new ArrayList<>();
        Deque<Relation> nodes = new ArrayDeque<>(List.of(result));
        for (Relation node = nodes.poll(); node != null; node = nodes.poll()) {
            node.inputs().stream()
                    .filter(input -> statement.contains(input.origin().span()))
                    .forEach(nodes::add);
            List<Relation.Keyed> sides = node instanceof Relation.Group group
                    ? group.sides()
                    : node instanceof Relation.Join join ? join.sides() : List.of();
            if (sides.stream()
                    .flatMap(side -> side.keys().stream())
                    .map(key -> key.type().kind())
                    .anyMatch(Set.of(Kind.FLOAT, Kind.DOUBLE, Kind.BIGDECIMAL)::contains)) {
                remarks.add(remark(
                        "fractional keys",
                        statement,
                        "-0.0 and 0.0, NaNs, and 1.0 and 1.00 are one key, where in Pig it depends on the operator"));
            }
            if (node instanceof Relation.Project project) {
                remarks.addAll(ofProjection(project, statement));
            }
        }
        return remarks;
    }

    private static List<Remark> ofProjection(Relation.Project project, Span statement) {
        List<Remark> remarks = new ArrayList<>();
        Schema schema = project.schema();
        if (project.input().schema().runs().isEmpty()
                && schema.runs().stream()
                        .anyMatch(run ->
                                run.start() + run.length() < schema.fields().size())) {
            remarks.add(remark(
                    "a field after FLATTEN",
                    statement,
                    "it keeps its value when the tuple is not as wide as declared, where Pig reads a neighbour"));
        }
        if (project.input() instanceof Relation.Group group
                && group.sides().size() > 1
                && Expressions.parts(project).stream()
                        .anyMatch(part -> part instanceof Expression.Fold fold
                                && fold.operators().stream().anyMatch(Relation.Order.class::isInstance))) {
            remarks.add(remark(
                    "COGROUP with a nested ORDER",
                    statement,
                    "the null keys of the inputs stay apart, as on Tez and unlike on MapReduce"));
        }
        return remarks;
    }

    static Optional<Remark> ofAssignment(String assignment) {
        return Optional.of(assignment)
                .filter(text -> text.matches("\\w+=[^'\"]*=.*"))
                .map(text -> remark(
                        "-p with a second =",
                        null,
                        "the value of " + StringUtils.substringBefore(text, "=")
                                + " is kept whole, where Pig cuts it"));
    }

    private static Remark remark(String subject, @Nullable Span span, String what) {
        return new Remark(Remark.Topic.DEPARTURE, subject, span, subject + ": " + what, null);
    }
}

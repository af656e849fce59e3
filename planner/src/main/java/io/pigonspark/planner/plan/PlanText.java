package io.pigonspark.planner.plan;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints a logical plan: a numbered line for each node, after those that it reads. */
public final class PlanText implements Relation.Visitor<String>, Expression.Visitor<String> {
    private final IdentityHashMap<Relation, Integer> numbers;
    private final StringBuilder out;
    private final Schema row;

    private PlanText(IdentityHashMap<Relation, Integer> numbers, StringBuilder out, Schema row) {
        this.numbers = numbers;
        this.out = out;
        this.row = row;
    }

    public static String of(Relation plan) {
        PlanText text = new PlanText(new IdentityHashMap<>(), new StringBuilder("== Pig plan ==\n"), plan.schema());
        text.reference(plan);
        return text.out.toString();
    }

    /** A node's number, once it has been printed. The operators of a nested block are printed in place. */
    private String reference(Relation node) {
        Relation first = node;
        while (!first.inputs().isEmpty() && !numbers.containsKey(first)) {
            first = first.inputs().get(0);
        }
        if (first instanceof Relation.Members) {
            return node instanceof Relation.Members ? node.accept(this) : "(" + node.accept(this) + ")";
        }
        if (!numbers.containsKey(node)) {
            String text = node.accept(this);
            numbers.put(node, numbers.size() + 1);
            out.append('#')
                    .append(numbers.size())
                    .append(' ')
                    .append(node.origin().alias())
                    .append(" (line ")
                    .append(node.origin().span().line())
                    .append("): ")
                    .append(text)
                    .append('\n');
        }
        return "#" + numbers.get(node);
    }

    private String over(Schema schema, List<? extends Expression> expressions) {
        PlanText inner = new PlanText(numbers, out, schema);
        return expressions.stream().map(expression -> expression.accept(inner)).collect(Collectors.joining(", "));
    }

    private String keyed(List<Relation.Keyed> sides) {
        return sides.stream()
                .map(side -> reference(side.input())
                        + (side.keys().isEmpty()
                                ? ""
                                : " by " + over(side.input().schema(), side.keys())))
                .collect(Collectors.joining(" with "));
    }

    private String sorted(Relation input, List<Relation.SortKey> keys) {
        return keys.stream()
                .map(key -> over(input.schema(), List.of(key.value())) + (key.ascending() ? "" : " desc"))
                .collect(Collectors.joining(", "));
    }

    @Override
    public String load(Relation.Load load) {
        return "load '" + load.source().location() + "'"
                + (load.schema().isOpen() ? "" : " as " + SchemaText.of(new TupleType(load.schema())));
    }

    @Override
    public String members(Relation.Members members) {
        return members.bag().accept(this);
    }

    @Override
    public String project(Relation.Project project) {
        return "project " + reference(project.input()) + " to "
                + over(project.input().schema(), project.columns());
    }

    @Override
    public String explode(Relation.Explode explode) {
        return "flatten " + reference(explode.input()) + " at $" + explode.column();
    }

    @Override
    public String filter(Relation.Filter filter) {
        return "filter " + reference(filter.input()) + " by " + over(filter.schema(), List.of(filter.condition()));
    }

    @Override
    public String order(Relation.Order order) {
        return "order " + reference(order.input()) + " by " + sorted(order.input(), order.keys());
    }

    @Override
    public String rank(Relation.Rank rank) {
        return "rank " + reference(rank.input())
                + (rank.keys().isEmpty() ? "" : " by " + sorted(rank.input(), rank.keys()))
                + (rank.dense() ? " dense" : "");
    }

    @Override
    public String limit(Relation.Limit limit) {
        return "limit " + reference(limit.input()) + " to " + limit.count().accept(this);
    }

    @Override
    public String distinct(Relation.Distinct distinct) {
        return "distinct " + reference(distinct.input());
    }

    @Override
    public String group(Relation.Group group) {
        List<Field> bags = new ArrayList<>(List.of(group.schema().fields().get(0)));
        group.inputs().forEach(input -> bags.add(new Field(input.origin().alias(), new BagType(input.schema()))));
        return (group.partial() ? "partial group " : "group ") + keyed(group.sides()) + " into "
                + over(
                        Schema.of(bags),
                        group.summaries().stream().map(Relation.Summary::fold).toList());
    }

    @Override
    public String join(Relation.Join join) {
        String kind = switch (join.preserved()) {
            case NEITHER -> join.sides().get(0).keys().isEmpty() ? "cross " : "join ";
            case LEFT -> "left join ";
            case RIGHT -> "right join ";
            case BOTH -> "full join ";
        };
        return (join.replicated() ? "replicated " : "") + kind + keyed(join.sides());
    }

    @Override
    public String union(Relation.Union union) {
        return "union " + union.inputs().stream().map(this::reference).collect(Collectors.joining(", "));
    }

    @Override
    public String stream(Relation.Streamed stream) {
        return "stream " + reference(stream.input()) + " through `"
                + stream.program().commandLine() + "`";
    }

    @Override
    public String column(Expression.Column column) {
        String name = column.index() < row.fields().size()
                ? row.fields().get(column.index()).name()
                : "*";
        return name != null ? name : "$" + column.index();
    }

    @Override
    public String constant(Expression.Constant constant) {
        return constant.value() instanceof String text ? "'" + text + "'" : String.valueOf(constant.value());
    }

    @Override
    public String cast(Expression.Cast cast) {
        return "(" + SchemaText.of(cast.type()) + ")" + cast.operand().accept(this);
    }

    @Override
    public String apply(Expression.Apply apply) {
        return apply.operation().name().toLowerCase(Locale.ROOT) + "(" + over(row, apply.operands()) + ")";
    }

    @Override
    public String member(Expression.Member member) {
        return (row.isOpen() && member.tuple() instanceof Expression.Column
                        ? ""
                        : member.tuple().accept(this) + ".") + "$" + member.index();
    }

    @Override
    public String call(Expression.Call call) {
        return call.name() + "(" + over(row, call.arguments()) + ")";
    }

    @Override
    public String fold(Expression.Fold fold) {
        String rows = reference(fold.rows());
        return (fold.function() != null
                        ? fold.function().name()
                        : fold.reduction().name().toLowerCase(Locale.ROOT))
                + (rows.startsWith("(") ? rows : "(" + rows + ")");
    }

    @Override
    public String scalar(Expression.Scalar scalar) {
        return "scalar " + reference(scalar.relation());
    }
}

package io.pigonspark.planner.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** Makes a node again from changed parts. */
public final class Rebuild implements Relation.Visitor<Relation>, Expression.Visitor<Expression> {
    private final UnaryOperator<Relation> relations;
    private final UnaryOperator<Expression> expressions;

    /** Each function is given the direct parts of a node, and keeps their schemas and types. */
    public Rebuild(UnaryOperator<Relation> relations, UnaryOperator<Expression> expressions) {
        this.relations = relations;
        this.expressions = expressions;
    }

    public Relation of(Relation relation) {
        return relation.accept(this);
    }

    public Expression of(Expression expression) {
        return expression.accept(this);
    }

    @Override
    public Relation load(Relation.Load load) {
        return load;
    }

    @Override
    public Relation members(Relation.Members members) {
        return new Relation.Members(members.origin(), expressions.apply(members.bag()));
    }

    @Override
    public Relation project(Relation.Project project) {
        return new Relation.Project(
                project.origin(), relations.apply(project.input()), all(project.columns()), project.schema());
    }

    @Override
    public Relation explode(Relation.Explode explode) {
        return new Relation.Explode(explode.origin(), relations.apply(explode.input()), explode.column());
    }

    @Override
    public Relation filter(Relation.Filter filter) {
        return new Relation.Filter(
                filter.origin(), relations.apply(filter.input()), expressions.apply(filter.condition()));
    }

    @Override
    public Relation order(Relation.Order order) {
        return new Relation.Order(order.origin(), relations.apply(order.input()), sortKeys(order.keys()));
    }

    @Override
    public Relation rank(Relation.Rank rank) {
        return new Relation.Rank(rank.origin(), relations.apply(rank.input()), sortKeys(rank.keys()), rank.dense());
    }

    @Override
    public Relation limit(Relation.Limit limit) {
        return new Relation.Limit(limit.origin(), relations.apply(limit.input()), expressions.apply(limit.count()));
    }

    @Override
    public Relation distinct(Relation.Distinct distinct) {
        return new Relation.Distinct(distinct.origin(), relations.apply(distinct.input()));
    }

    @Override
    public Relation group(Relation.Group group) {
        List<Relation.Summary> summaries = group.summaries().stream()
                .map(summary ->
                        new Relation.Summary(summary.side(), (Expression.Fold) expressions.apply(summary.fold())))
                .toList();
        return new Relation.Group(group.origin(), sides(group.sides()), summaries, group.schema(), group.partial());
    }

    @Override
    public Relation join(Relation.Join join) {
        return new Relation.Join(join.origin(), sides(join.sides()), join.preserved(), join.replicated());
    }

    @Override
    public Relation union(Relation.Union union) {
        return new Relation.Union(
                union.origin(), union.inputs().stream().map(relations).toList());
    }

    @Override
    public Relation stream(Relation.Streamed stream) {
        return new Relation.Streamed(stream.origin(), relations.apply(stream.input()), stream.program());
    }

    @Override
    public Expression column(Expression.Column column) {
        return column;
    }

    @Override
    public Expression constant(Expression.Constant constant) {
        return constant;
    }

    @Override
    public Expression cast(Expression.Cast cast) {
        return new Expression.Cast(expressions.apply(cast.operand()), cast.type());
    }

    @Override
    public Expression apply(Expression.Apply apply) {
        return new Expression.Apply(apply.operation(), all(apply.operands()), apply.type());
    }

    @Override
    public Expression member(Expression.Member member) {
        return new Expression.Member(expressions.apply(member.tuple()), member.index(), member.type());
    }

    @Override
    public Expression call(Expression.Call call) {
        return new Expression.Call(call.name(), call.implementation(), all(call.arguments()), call.type());
    }

    @Override
    public Expression fold(Expression.Fold fold) {
        return new Expression.Fold(
                relations.apply(fold.rows()), fold.reduction(), fold.function(), fold.keepsNull(), fold.type());
    }

    @Override
    public Expression scalar(Expression.Scalar scalar) {
        return new Expression.Scalar(relations.apply(scalar.relation()), scalar.type(), scalar.advice());
    }

    private List<Expression> all(List<Expression> parts) {
        return parts.stream().map(expressions).toList();
    }

    private List<Relation.SortKey> sortKeys(List<Relation.SortKey> keys) {
        return keys.stream()
                .map(key -> new Relation.SortKey(expressions.apply(key.value()), key.ascending()))
                .toList();
    }

    private List<Relation.Keyed> sides(List<Relation.Keyed> sides) {
        return sides.stream()
                .map(side -> new Relation.Keyed(relations.apply(side.input()), all(side.keys())))
                .toList();
    }
}

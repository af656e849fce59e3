package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinBaseVisitor;
import io.pigonspark.parser.grammar.PigLatinParser;
import io.pigonspark.parser.grammar.PigLatinParser.BlockForeachContext;
import io.pigonspark.parser.grammar.PigLatinParser.CrossContext;
import io.pigonspark.parser.grammar.PigLatinParser.CubeContext;
import io.pigonspark.parser.grammar.PigLatinParser.DistinctContext;
import io.pigonspark.parser.grammar.PigLatinParser.FilterContext;
import io.pigonspark.parser.grammar.PigLatinParser.ForeachContext;
import io.pigonspark.parser.grammar.PigLatinParser.GenerateContext;
import io.pigonspark.parser.grammar.PigLatinParser.GroupContext;
import io.pigonspark.parser.grammar.PigLatinParser.GroupInputContext;
import io.pigonspark.parser.grammar.PigLatinParser.InlineRelationContext;
import io.pigonspark.parser.grammar.PigLatinParser.ItemContext;
import io.pigonspark.parser.grammar.PigLatinParser.JoinContext;
import io.pigonspark.parser.grammar.PigLatinParser.LimitContext;
import io.pigonspark.parser.grammar.PigLatinParser.LoadContext;
import io.pigonspark.parser.grammar.PigLatinParser.NamedRelationContext;
import io.pigonspark.parser.grammar.PigLatinParser.NativeJobContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedCrossContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedDistinctContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedExpressionContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedFilterContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedForeachContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedInputContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedLimitContext;
import io.pigonspark.parser.grammar.PigLatinParser.NestedOrderContext;
import io.pigonspark.parser.grammar.PigLatinParser.OrderContext;
import io.pigonspark.parser.grammar.PigLatinParser.ParallelContext;
import io.pigonspark.parser.grammar.PigLatinParser.PartitionerContext;
import io.pigonspark.parser.grammar.PigLatinParser.PreviousRelationContext;
import io.pigonspark.parser.grammar.PigLatinParser.RankContext;
import io.pigonspark.parser.grammar.PigLatinParser.SampleContext;
import io.pigonspark.parser.grammar.PigLatinParser.SortKeyContext;
import io.pigonspark.parser.grammar.PigLatinParser.SortKeysContext;
import io.pigonspark.parser.grammar.PigLatinParser.StoreContext;
import io.pigonspark.parser.grammar.PigLatinParser.StreamContext;
import io.pigonspark.parser.grammar.PigLatinParser.UnionContext;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds relational operators, top-level and nested, from their parse trees. */
final class OperatorBuilder extends PigLatinBaseVisitor<Operator> {
    private final Tokens tokens;
    private final ExpressionBuilder expressions;
    private final TypeBuilder types;

    OperatorBuilder(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionBuilder(tokens);
        this.types = new TypeBuilder(tokens);
    }

    Operator parallel(ParserRuleContext operator, @Nullable ParallelContext parallel) {
        Operator built = visit(operator);
        return parallel == null
                ? built
                : new Operator.Parallel(tokens.span(parallel), built, tokens.integer(parallel.stop, 0));
    }

    Statement.Store store(StoreContext store) {
        return new Statement.Store(
                tokens.span(store),
                visit(store.relation()),
                tokens.location(store.STRING().getSymbol()),
                tokens.optionalFunction(store.function()));
    }

    @Override
    public Operator visitNamedRelation(NamedRelationContext relation) {
        return new Operator.Alias(tokens.span(relation), tokens.alias(relation.name()));
    }

    @Override
    public Operator visitPreviousRelation(PreviousRelationContext relation) {
        return new Operator.Previous(tokens.span(relation));
    }

    @Override
    public Operator visitInlineRelation(InlineRelationContext inline) {
        return parallel(inline.operator() != null ? inline.operator() : inline.blockForeach(), inline.parallel());
    }

    @Override
    public Operator.Load visitLoad(LoadContext load) {
        return new Operator.Load(
                tokens.span(load),
                tokens.location(load.STRING().getSymbol()),
                tokens.optionalFunction(load.function()),
                types.schema(load.asClause()));
    }

    @Override
    public Operator visitFilter(FilterContext filter) {
        return new Operator.Filter(
                tokens.span(filter), visit(filter.relation()), expressions.condition(filter.expression()));
    }

    @Override
    public Operator visitForeach(ForeachContext foreach) {
        return new Operator.Foreach(
                tokens.span(foreach), visit(foreach.relation()), List.of(), items(foreach.generate()));
    }

    @Override
    public Operator visitBlockForeach(BlockForeachContext foreach) {
        Operator input = visit(foreach.relation());
        List<Operator.Nested> block = foreach.nestedStatement().stream()
                .map(nested -> new Operator.Nested(nested.name().getText(), visit(nested.nestedOperator())))
                .toList();
        return new Operator.Foreach(tokens.span(foreach), input, block, items(foreach.generate()));
    }

    private List<Operator.Item> items(GenerateContext generate) {
        List<Operator.Item> items = new ArrayList<>();
        for (ItemContext item : generate.item()) {
            boolean flatten = item.FLATTEN() != null;
            Term term = flatten ? expressions.value(item.expression()) : expressions.argument(item.argument());
            items.add(new Operator.Item(tokens.span(item), term, flatten, types.schema(item.asClause())));
        }
        return items;
    }

    @Override
    public Operator visitGroup(GroupContext group) {
        List<Operator.Keyed> inputs = new ArrayList<>();
        for (GroupInputContext input : group.groupInput()) {
            Operator relation = visit(input.relation());
            List<Term> keys = input.argument() == null ? List.of() : expressions.keys(input.argument());
            if (input.ANY() != null) {
                throw ScriptError.unsupported(tokens.span(input.ANY().getSymbol()), "GROUP ... ANY");
            }
            inputs.add(new Operator.Keyed(relation, keys, input.INNER() != null));
        }
        return new Operator.Group(tokens.span(group), inputs, hint(group.STRING()), partitioner(group.partitioner()));
    }

    @Override
    public Operator visitCube(CubeContext cube) {
        Operator input = visit(cube.relation());
        List<Operator.Dimensions> dimensions = cube.dimensions().stream()
                .map(list -> new Operator.Dimensions(
                        list.ROLLUP() != null,
                        list.argument().stream().map(expressions::argument).toList()))
                .toList();
        return new Operator.Cube(tokens.span(cube), input, dimensions);
    }

    @Override
    public Operator visitJoin(JoinContext join) {
        List<Operator.Keyed> inputs = join.joinInput().stream()
                .map(input -> new Operator.Keyed(visit(input.relation()), expressions.keys(input.argument()), false))
                .toList();
        Operator.JoinSide preserved = switch (join.side == null ? Token.INVALID_TYPE : join.side.getType()) {
            case PigLatinParser.LEFT -> Operator.JoinSide.LEFT;
            case PigLatinParser.RIGHT -> Operator.JoinSide.RIGHT;
            case PigLatinParser.FULL -> Operator.JoinSide.BOTH;
            default -> Operator.JoinSide.NEITHER;
        };
        return new Operator.Join(
                tokens.span(join), inputs, preserved, hint(join.STRING()), partitioner(join.partitioner()));
    }

    @Override
    public Operator visitCross(CrossContext cross) {
        return new Operator.Cross(tokens.span(cross), all(cross.relation()), partitioner(cross.partitioner()));
    }

    @Override
    public Operator visitUnion(UnionContext union) {
        return new Operator.Union(tokens.span(union), all(union.relation()), union.ONSCHEMA() != null);
    }

    @Override
    public Operator visitDistinct(DistinctContext distinct) {
        return new Operator.Distinct(
                tokens.span(distinct), visit(distinct.relation()), partitioner(distinct.partitioner()));
    }

    @Override
    public Operator visitOrder(OrderContext order) {
        return new Operator.Order(
                tokens.span(order),
                visit(order.relation()),
                keys(order.sortKeys()),
                tokens.optionalFunction(order.function()));
    }

    @Override
    public Operator visitRank(RankContext rank) {
        Operator input = visit(rank.relation());
        return new Operator.Rank(
                tokens.span(rank),
                input,
                rank.sortKeys() == null ? List.of() : keys(rank.sortKeys()),
                rank.DENSE() != null);
    }

    private List<Operator.Sorted> keys(SortKeysContext keys) {
        List<Operator.Sorted> sorted = new ArrayList<>();
        for (SortKeyContext key : keys.sortKey()) {
            Term term = key.STAR() != null
                    ? new Term.Range(tokens.span(key), null, null)
                    : expressions.visit(key.range() != null ? key.range() : key.column());
            sorted.add(new Operator.Sorted(term, key.DESC() == null));
        }
        return sorted;
    }

    @Override
    public Operator visitLimit(LimitContext limit) {
        return new Operator.Limit(tokens.span(limit), visit(limit.relation()), expressions.value(limit.expression()));
    }

    @Override
    public Operator visitSample(SampleContext sample) {
        return new Operator.Sample(
                tokens.span(sample), visit(sample.relation()), expressions.value(sample.expression()));
    }

    @Override
    public Operator visitStream(StreamContext stream) {
        boolean defined = stream.name() != null;
        String command = defined
                ? stream.name().getText()
                : tokens.command(stream.COMMAND().getSymbol());
        return new Operator.Stream(
                tokens.span(stream), visit(stream.relation()), command, defined, types.schema(stream.asClause()));
    }

    @Override
    public Operator visitNativeJob(NativeJobContext job) {
        return new Operator.Native(
                tokens.span(job),
                tokens.string(job.jar),
                job.files.stream().map(tokens::string).toList(),
                store(job.store()),
                visitLoad(job.load()),
                job.COMMAND() == null ? null : tokens.command(job.COMMAND().getSymbol()));
    }

    @Override
    public Operator visitNestedInput(NestedInputContext input) {
        Span span = tokens.span(input);
        Term bag = expressions.visit(input.column());
        return new Operator.Value(
                span, input.columns() == null ? bag : expressions.dereference(span, bag, input.columns()));
    }

    @Override
    public Operator visitNestedExpression(NestedExpressionContext nested) {
        return new Operator.Value(tokens.span(nested), expressions.value(nested.expression()));
    }

    @Override
    public Operator visitNestedFilter(NestedFilterContext filter) {
        return new Operator.Filter(
                tokens.span(filter), visit(filter.nestedInput()), expressions.condition(filter.expression()));
    }

    @Override
    public Operator visitNestedOrder(NestedOrderContext order) {
        return new Operator.Order(
                tokens.span(order),
                visit(order.nestedInput()),
                keys(order.sortKeys()),
                tokens.optionalFunction(order.function()));
    }

    @Override
    public Operator visitNestedDistinct(NestedDistinctContext distinct) {
        return new Operator.Distinct(tokens.span(distinct), visit(distinct.nestedInput()), null);
    }

    @Override
    public Operator visitNestedLimit(NestedLimitContext limit) {
        return new Operator.Limit(
                tokens.span(limit), visit(limit.nestedInput()), expressions.value(limit.expression()));
    }

    @Override
    public Operator visitNestedCross(NestedCrossContext cross) {
        return new Operator.Cross(tokens.span(cross), all(cross.nestedInput()), null);
    }

    @Override
    public Operator visitNestedForeach(NestedForeachContext foreach) {
        return new Operator.Foreach(
                tokens.span(foreach), visit(foreach.nestedInput()), List.of(), items(foreach.generate()));
    }

    private List<Operator> all(List<? extends ParserRuleContext> inputs) {
        return inputs.stream().map(this::visit).toList();
    }

    private @Nullable String hint(@Nullable TerminalNode hint) {
        return hint == null ? null : tokens.string(hint.getSymbol());
    }

    private static @Nullable String partitioner(@Nullable PartitionerContext partitioner) {
        return partitioner == null ? null : partitioner.functionName().getText();
    }
}

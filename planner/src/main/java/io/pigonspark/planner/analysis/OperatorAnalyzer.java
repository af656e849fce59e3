package io.pigonspark.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.parser.syntax.TypeSyntax;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the operator of one statement, top-level or nested, into plan nodes. */
final class OperatorAnalyzer implements Operator.Visitor<Relation> {
    private final Environment environment;
    private final Origin origin;
    private final @Nullable NestedBlock block;
    private Map<String, Named> nestedAliases = Map.of();

    OperatorAnalyzer(Environment environment, Origin origin, @Nullable NestedBlock block) {
        this.environment = environment;
        this.origin = origin;
        this.block = block;
    }

    /** The aliases in the block of the FOREACH that was analysed, for DESCRIBE. */
    Map<String, Named> nestedAliases() {
        return nestedAliases;
    }

    Relation input(Operator input) {
        boolean inline = !(input instanceof Operator.Alias
                || input instanceof Operator.Previous
                || input instanceof Operator.Value);
        return input.accept(
                inline
                        ? new OperatorAnalyzer(
                                environment, new Origin(environment.anonymousAlias(), input.span()), null)
                        : this);
    }

    List<Relation> distinctInputs(List<Operator> inputs) {
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Relation> relations = new ArrayList<>();
        for (Operator input : inputs) {
            Relation relation = input(input);
            if (!seen.add(relation)) {
                throw new ScriptError(
                        ErrorCode.SCHEMA,
                        input.span(),
                        "one relation cannot be two inputs of an operator",
                        "make a copy first: copy = FOREACH " + relation.origin().alias() + " GENERATE *;");
            }
            relations.add(relation);
        }
        return relations;
    }

    ExpressionAnalyzer over(Relation input) {
        Schema row = input.schema();
        return new ExpressionAnalyzer(environment, origin, row, block == null ? Map.of() : block.visibleIn(row));
    }

    /** Whether a JOIN or CROSS puts each input's alias before the names of its fields. */
    boolean prefixesNames() {
        return environment
                .setting("pig.store.schema.disambiguate")
                .map(Boolean::parseBoolean)
                .orElse(true);
    }

    static String checkHint(Span span, @Nullable String written, List<String> known) {
        String hint = written == null ? known.get(0) : written.toLowerCase(Locale.ROOT);
        if (!known.contains(hint)) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    span,
                    "USING '" + written + "' is unknown here",
                    "use one of " + String.join(", ", known));
        }
        return hint;
    }

    @Override
    public Relation alias(Operator.Alias alias) {
        return environment.relation(alias.span(), alias.name());
    }

    @Override
    public Relation previous(Operator.Previous previous) {
        return environment.relation(previous.span(), environment.lastAlias(previous.span()));
    }

    @Override
    public Relation value(Operator.Value value) {
        return Bags.rows(origin, requireNonNull(block).bag(value).value());
    }

    @Override
    public Relation parallel(Operator.Parallel parallel) {
        return parallel.operator()
                .accept(new OperatorAnalyzer(
                        environment, new Origin(origin.alias(), origin.span(), parallel.partitions(), null), block));
    }

    @Override
    public Relation load(Operator.Load load) {
        return load(load, environment.source(load));
    }

    private Relation load(Operator.Load load, Source source) {
        Optional<Schema> stored = source.storedSchema();
        if (stored.isEmpty()) {
            return new Relation.Load(
                    origin,
                    source,
                    load.schema().isEmpty()
                            ? Schema.open(source.untyped())
                            : Declarations.schema(load.schema(), source.untyped()));
        }
        return declared(load.span(), new Relation.Load(origin, source, stored.get()), load.schema());
    }

    private Relation declared(Span span, Relation rows, List<TypeSyntax.Member> schema) {
        return schema.isEmpty()
                ? rows
                : Generator.generate(
                        origin,
                        rows,
                        List.of(new Generator.Item(
                                span, new Named(Rows.whole(rows.schema()), null, true), true, schema)));
    }

    @Override
    public Relation filter(Operator.Filter filter) {
        Relation input = input(filter.input());
        return new Relation.Filter(origin, input, over(input).condition(filter.condition()));
    }

    @Override
    public Relation foreach(Operator.Foreach foreach) {
        Relation input = input(foreach.input());
        if (foreach.block().isEmpty()) {
            List<Generator.Item> items = Generator.items(over(input), foreach.items());
            return block == null
                    ? Generator.generate(origin, input, items)
                    : Generator.generate(origin, input, items, AsClauses.TRUSTED);
        }
        NestedBlock inner = new NestedBlock(environment, origin, input.schema());
        foreach.block().forEach(inner::assign);
        nestedAliases = inner.aliases();
        return Generator.generate(origin, input, Generator.items(inner.expressions(), foreach.items()));
    }

    @Override
    public Relation group(Operator.Group group) {
        return GroupAnalyzer.analyze(this, partitioned(group.partitioner()), group);
    }

    @Override
    public Relation cube(Operator.Cube cube) {
        return Cubes.analyze(this, origin, cube);
    }

    @Override
    public Relation join(Operator.Join join) {
        return JoinAnalyzer.join(this, partitioned(join.partitioner()), join);
    }

    @Override
    public Relation cross(Operator.Cross cross) {
        return block != null ? block.cross(cross) : JoinAnalyzer.cross(this, partitioned(cross.partitioner()), cross);
    }

    @Override
    public Relation union(Operator.Union union) {
        return UnionAnalyzer.analyze(this, origin, union);
    }

    @Override
    public Relation distinct(Operator.Distinct distinct) {
        return new Relation.Distinct(partitioned(distinct.partitioner()), input(distinct.input()));
    }

    private Origin partitioned(@Nullable String className) {
        return className == null
                ? origin
                : new Origin(
                        origin.alias(),
                        origin.span(),
                        origin.parallel(),
                        environment.catalog().partitioner(origin.span(), className));
    }

    @Override
    public Relation order(Operator.Order order) {
        if (order.comparator() != null) {
            throw ScriptError.unsupported(order.comparator().span(), "ORDER with a comparator class");
        }
        Relation input = input(order.input());
        List<Relation.SortKey> keys = sortKeys(input, order.keys());
        return new Relation.Order(
                origin,
                block != null
                        ? input
                        : Keys.padded(
                                input,
                                keys.stream().map(Relation.SortKey::value).toList()),
                keys);
    }

    private List<Relation.SortKey> sortKeys(Relation input, List<Operator.Sorted> keys) {
        ExpressionAnalyzer expressions = over(input);
        return keys.stream()
                .flatMap(key -> expressions.expanded(List.of(key.term())).stream()
                        .map(value -> new Relation.SortKey(value.value(), key.ascending())))
                .toList();
    }

    @Override
    public Relation rank(Operator.Rank rank) {
        Relation input = input(rank.input());
        Schema schema = input.schema();
        RowBuilder row = new RowBuilder();
        row.add(
                new Expression.Column(schema.columns().size(), ScalarType.LONG),
                new Field("rank_" + input.origin().alias(), ScalarType.LONG));
        row.addAll(Rows.whole(schema), schema.fields());
        return Rows.project(
                origin, new Relation.Rank(origin, input, sortKeys(input, rank.keys()), rank.dense()), row.tuple());
    }

    @Override
    public Relation limit(Operator.Limit limit) {
        Relation input = input(limit.input());
        Expression count = over(input).value(limit.count());
        Kind kind = count.type().kind();
        if (Expressions.readsRow(count) || (kind != Kind.INT && kind != Kind.LONG && kind != Kind.BYTEARRAY)) {
            throw new ScriptError(
                    ErrorCode.TYPE, limit.count().span(), "LIMIT takes a whole number, made of constants and scalars");
        }
        return new Relation.Limit(origin, input, count.castTo(ScalarType.LONG));
    }

    @Override
    public Relation sample(Operator.Sample sample) {
        Term random = new Term.Call(sample.span(), Catalog.BUILT_IN + "RANDOM", List.of());
        Span span = sample.fraction().span();
        Relation input = input(sample.input());
        if (Expressions.readsRow(over(input).value(sample.fraction()))) {
            throw new ScriptError(ErrorCode.TYPE, span, "SAMPLE takes a fraction, made of constants and scalars");
        }
        return new Relation.Filter(
                origin,
                input,
                over(input).condition(new Term.Binary(span, Term.BinaryOperation.LESS, random, sample.fraction())));
    }

    @Override
    public Relation stream(Operator.Stream stream) {
        return declared(
                stream.span(),
                new Relation.Streamed(origin, input(stream.input()), environment.program(stream)),
                stream.schema());
    }

    @Override
    public Relation nativeJob(Operator.Native nativeJob) {
        FunctionSpec storer = nativeJob.store().storer();
        return load(
                nativeJob.load(),
                environment
                        .catalog()
                        .afterJob(
                                nativeJob,
                                input(nativeJob.store().input()),
                                storer == null ? null : environment.resolve(storer),
                                environment.source(nativeJob.load())));
    }
}

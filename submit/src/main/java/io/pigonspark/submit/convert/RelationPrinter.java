package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.lowering.KeyForms;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Layout;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the relations of a script, each that has an alias as a variable. */
final class RelationPrinter implements Relation.Visitor<Frame> {
    /** Spark analyses a whole plan at each step, and recurses over it. */
    private static final int LONGEST_PLAN = 60;

    private final Vocabulary words;
    private final Casts casts;
    private final Readers readers;
    private final RowByRowPrinter rowByRow;
    private final SortPrinter sorts;

    private final IdentityHashMap<Relation, Frame> printed = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Code> scalars = new IdentityHashMap<>();

    /** Rows with their keys, each of which can be written twice. */
    record Keyed(Frame rows, List<Code> keys) {}

    RelationPrinter(Vocabulary words, Readers readers, Function<Relation, Integer> defaultParallel) {
        this.words = words;
        this.casts = words.casts;
        this.readers = readers;
        this.rowByRow = new RowByRowPrinter(this, readers);
        this.sorts = new SortPrinter(this, words, readers, defaultParallel);
    }

    SortPrinter sorts() {
        return sorts;
    }

    Frame frame(Relation node) {
        Frame known = printed.get(node);
        if (known != null) {
            return known;
        }
        Frame rows = node.accept(this);
        boolean isShared = readers.count(node) > 1;
        if ((isShared && rows.costly()) || rows.steps() > LONGEST_PLAN) {
            rows = rows.kept();
        }
        if (isShared || (hasAlias(node) && !isOnlyAggregated(node))) {
            rows = rows.then(words.listing.assign(variable(node), rows.code()));
        }
        printed.put(node, rows);
        return rows;
    }

    /** Prints a LOAD ahead of its statement. */
    void early(Relation.Load load) {
        if (!printed.containsKey(load)) {
            Frame rows = load(load);
            words.listing.comment("Pig looks for this input's schema before the STORE below has run.");
            printed.put(load, rows.then(words.listing.assign(variable(load), rows.code())));
        }
    }

    /** The rows with the relation's own columns, also where those of a GROUP have been summed up. */
    Frame plain(Relation node) {
        Frame rows = frame(node);
        return rows.groups() == null
                ? rows
                : rowByRow.project(node, rows, Rows.columns(node.schema()), NamedTypes.names(node.schema()));
    }

    private boolean hasAlias(Relation node) {
        boolean endsStatement = readers.isOutput(node)
                || readers.of(node).stream()
                        .anyMatch(reader ->
                                !reader.origin().span().equals(node.origin().span()));
        return endsStatement && !node.origin().alias().startsWith("1-");
    }

    /** Such a GROUP's variable holds what {@code groupBy} returns. */
    private boolean isOnlyAggregated(Relation node) {
        return node instanceof Relation.Group group
                && group.sides().size() == 1
                && readers.count(node) == 1
                && readers.of(node).stream().anyMatch(Relation.Project.class::isInstance);
    }

    private static String variable(Relation node) {
        return node.origin().alias().replaceFirst("^1-.*", "rows").replaceFirst("^.*macro_(.*?)(_\\d+)+$", "$1");
    }

    ColumnPrinter over(Frame rows) {
        return over(rows, null);
    }

    ColumnPrinter over(Frame rows, @Nullable Hoisted hoisted) {
        Summaries groups = rows.groups();
        return new ColumnPrinter(
                new ColumnPrinter.Scope(
                        words,
                        this::scalar,
                        groups == null ? Set.of() : groups.neverNull(),
                        groups == null ? Set.of() : groups.inBatches(),
                        0),
                rows.columns(),
                hoisted);
    }

    Keyed keyed(Frame input, List<Expression> keys) {
        return keyed(input, keys, "key");
    }

    /** A key that is not repeatable becomes a column of this name. */
    Keyed keyed(Frame input, List<Expression> keys, String name) {
        Frame rows = input;
        List<Code> values = new ArrayList<>();
        for (Expression key : keys) {
            Code value = over(rows).of(key);
            if (!Expressions.isRepeatable(Expressions.parts(key))) {
                String column = rows.unused(name);
                rows = rows.withColumn(column, value).unrepeatable();
                value = Py.col(column);
            }
            values.add(value);
        }
        return new Keyed(rows, values);
    }

    private Code scalar(Expression.Scalar scalar) {
        Code known = scalars.get(scalar.relation());
        if (known == null) {
            Relation.Project picked = (Relation.Project) scalar.relation();
            Frame rows = project(picked).exact();
            known = words.listing.assign(variable(picked) + "_" + rows.names().get(0), Py.pig("scalar", rows.code()));
            scalars.put(scalar.relation(), known);
        }
        return known;
    }

    @Override
    public Frame load(Relation.Load load) {
        Operator.Load written = requireNonNull(words.notes.loads().get(load.source()));
        words.notes.types().note(load.source().untyped());
        List<Code> arguments =
                new ArrayList<>(List.of(words.symbols.text(written.location().path())));
        if (!load.schema().equals(Schema.open(Untyped.TEXT))) {
            arguments.add(words.schema(load.schema()));
        }
        if (written.loader() != null) {
            arguments.add(Code.keyword("using", words.storage(written.loader())));
        }

        return Frame.of(Py.pig("load", arguments), NamedTypes.names(load.schema()));
    }

    @Override
    public Frame members(Relation.Members members) {
        throw new IllegalArgumentException("the rows of a bag are no DataFrame");
    }

    @Override
    public Frame project(Relation.Project project) {
        return rowByRow.project(project);
    }

    @Override
    public Frame explode(Relation.Explode explode) {
        return rowByRow.explode(explode);
    }

    @Override
    public Frame filter(Relation.Filter filter) {
        return rowByRow.filter(filter);
    }

    @Override
    public Frame order(Relation.Order order) {
        return sorts.order(order);
    }

    @Override
    public Frame rank(Relation.Rank rank) {
        return sorts.rank(rank);
    }

    @Override
    public Frame limit(Relation.Limit limit) {
        Frame rows = plain(limit.input());
        Optional<Code> count = casts.widened(limit.count())
                .map(Py::bare)
                .filter(number -> !Layout.flat(number).matches("\\d{10,}|-.*"));
        return rows.shuffled(
                count.isPresent() && rows.order() != Frame.Order.SORTED
                        ? rows.code().method("limit", count.get())
                        : Py.pig(
                                "first_rows",
                                rows.code(),
                                count.orElseGet(() -> over(rows).of(limit.count()))),
                Frame.Order.NONE);
    }

    @Override
    public Frame distinct(Relation.Distinct distinct) {
        Frame input = plain(distinct.input()).exact();
        Schema schema = distinct.schema();
        List<Expression> values = schema.runs().isEmpty() ? Rows.columns(schema) : List.of(Rows.whole(schema));
        Code unique = input.code().method("distinct");
        if (!values.stream().map(Expression::type).allMatch(KeyForms::isOwnKey)) {
            Code key = Literals.of(input.unused("key"));
            Expression row = Rows.whole(schema);
            unique = input.code()
                    .method("withColumn", key, Py.pig("key", over(input).of(row), casts.type(row.type())))
                    .method("dropDuplicates", Code.list(List.of(key)))
                    .method("drop", key);
        }
        return sorts.placed(
                distinct,
                input.shuffled(unique, Frame.Order.NONE),
                values.stream()
                        .map(value -> casts.forOrder(over(input).of(value), value.type()))
                        .toList());
    }

    @Override
    public Frame group(Relation.Group group) {
        Summaries summaries = new Summaries(group);
        gather(group, summaries);
        boolean hasVariable = hasAlias(group) && isOnlyAggregated(group);
        return new GroupPrinter(this, casts, summaries)
                .print(grouped -> hasVariable ? words.listing.assign(variable(group), grouped) : grouped);
    }

    /** Finds all that is computed from a group's rows, through any FILTERs. */
    private void gather(Relation rows, Summaries summaries) {
        boolean filtered = rows instanceof Relation.Filter;
        boolean needsBags = readers.isOutput(rows);
        for (Relation reader : readers.of(rows)) {
            if (reader instanceof Relation.Filter filter) {
                summaries.need(filter.condition(), null, filtered);
                gather(filter, summaries);
            } else if (reader instanceof Relation.Project project) {
                List<@Nullable String> names = RowByRowPrinter.wishes(project);
                IntStream.range(0, names.size())
                        .forEach(i -> summaries.need(project.columns().get(i), names.get(i), filtered));
            } else {
                needsBags = true;
            }
        }
        if (needsBags) {
            Rows.columns(rows.schema()).forEach(column -> summaries.need(column, null, filtered));
        }
    }

    @Override
    public Frame join(Relation.Join join) {
        return new JoinPrinter(this, casts, join).print();
    }

    @Override
    public Frame union(Relation.Union union) {
        List<Frame> inputs =
                union.inputs().stream().map(input -> plain(input).exact()).toList();
        Frame all = inputs.get(0)
                .shuffled(
                        inputs.stream()
                                .map(Frame::code)
                                .reduce((left, right) -> left.method("union", right))
                                .orElseThrow(),
                        Frame.Order.NONE);
        return inputs.stream().allMatch(Frame::repeatable) ? all : all.unrepeatable();
    }

    @Override
    public Frame stream(Relation.Streamed stream) {
        return new StreamPrinter(words).print(stream, plain(stream.input()).exact());
    }
}

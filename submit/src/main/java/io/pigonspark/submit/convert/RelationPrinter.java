package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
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
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Prints the relations of a script, each that has an alias as a variable. */
final class RelationPrinter implements Relation.Visitor<Frame> {
    /** Spark analyses a whole plan at each step, and recurses over it. */
    private static final int LONGEST_PLAN = 60;

    private final Vocabulary words;
    private final Casts casts;
    private final Readers readers;
    private final Function<Relation, Integer> defaultParallel;

    private final IdentityHashMap<Relation, Frame> printed = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Code> scalars = new IdentityHashMap<>();

    /** Rows with their keys, each of which can be written twice. */
    record Keyed(Frame rows, List<Code> keys) {}

    RelationPrinter(Vocabulary words, Readers readers, Function<Relation, Integer> defaultParallel) {
        this.words = words;
        this.casts = words.casts;
        this.readers = readers;
        this.defaultParallel = defaultParallel;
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
                : project(node, rows, Rows.columns(node.schema()), NamedTypes.names(node.schema()));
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

    private ColumnPrinter over(Frame rows, @Nullable Hoisted hoisted) {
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

    /** Puts the rows of a shuffle where Pig's reducers would have them, as far as anything can tell. */
    Frame placed(Relation node, Frame rows, List<Code> keys) {
        Set<Readers.Need> needs = readers.needsOf(node);
        List<Code> order = Py.byName(keys);
        boolean total = node instanceof Relation.Order
                || node instanceof Relation.Rank
                || needs.contains(Readers.Need.KEY_ORDER);
        int parallel = node.origin().parallel() > 0 ? node.origin().parallel() : defaultParallel.apply(node);
        if (node.origin().partitioner() != null && parallel > 1) {
            throw Converter.refusal(node.origin().span(), "PARTITION BY");
        }
        Code parts = parallel > 0 && needs.stream().anyMatch(need -> need != Readers.Need.KEY_ORDER)
                ? words.symbols.number(parallel)
                : needs.contains(Readers.Need.FOR_PROGRAM)
                                || (needs.contains(Readers.Need.FOR_FUNCTION) && node instanceof Relation.Order)
                        ? Py.pig("reducers")
                        : null;
        if (parts != null) {
            Code spread = rows.code()
                    .method(
                            total ? "repartitionByRange" : "repartition",
                            Stream.concat(Stream.of(parts), order.stream()).toList());
            return rows.shuffled(
                    spread.method("sortWithinPartitions", order), total ? Frame.Order.SORTED : Frame.Order.NONE);
        }
        if (total) {
            return rows.shuffled(rows.code().method("orderBy", order), Frame.Order.JUST_SORTED);
        }
        return needs.contains(Readers.Need.FOR_FUNCTION)
                ? rows.then(rows.code().method("sortWithinPartitions", order))
                : rows;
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
        return project(project.input(), frame(project.input()), project.columns(), wishes(project));
    }

    /** The names that a projection's fields have, or that those after it give them. */
    private List<@Nullable String> wishes(Relation.Project project) {
        List<@Nullable String> names = new ArrayList<>();
        for (int i = 0; i < project.columns().size(); i++) {
            names.add(
                    i < project.schema().fields().size()
                            ? project.schema().fields().get(i).name()
                            : NamedTypes.ALL_FIELDS);
        }
        return names;
    }

    private Frame project(
            Relation input, Frame rows, List<Expression> written, List<? extends @Nullable String> wishes) {
        List<Expression> expressions =
                written.stream().map(column -> translated(column, input, rows)).toList();
        Hoisted hoisted = new Hoisted(rows, expressions);
        List<Code> values = over(rows, hoisted).all(expressions);
        return hoisted.rows()
                .select(values, names(values, wishes))
                .after(expressions.stream()
                        .flatMap(one -> Expressions.parts(one).stream())
                        .toList());
    }

    /** A column keeps the name that it has, unless the script gives it another. */
    private static List<String> names(List<Code> values, List<? extends @Nullable String> wishes) {
        List<String> names = new ArrayList<>();
        for (Code value : values) {
            String wish = wishes.get(names.size());
            boolean isRenamed = wish != null && !wish.contains("::") && !wish.equals("group") && !wish.contains(".");
            String name = isRenamed
                    ? wish
                    : Frame.nameOf(value)
                            .filter(own -> !own.matches("_\\d+"))
                            .or(() -> Optional.ofNullable(wish)
                                    .filter(full -> !full.contains("."))
                                    .map(full -> full.replaceFirst(".*::", "")))
                            .orElseGet(() -> Py.nameFor(value));
            names.add(NamedTypes.unused(NamedTypes.identifier(name), names));
        }
        return names;
    }

    private static Expression translated(Expression expression, Relation input, Frame rows) {
        return rows.groups() != null
                ? rows.groups().over(expression, input instanceof Relation.Filter)
                : Expressions.replace(
                        expression,
                        part -> part instanceof Expression.Column column
                                ? exploded(input, column.index())
                                        .map(type -> new Expression.Column(column.index(), type).castTo(column.type()))
                                : Optional.empty());
    }

    /** The type of a column that a FLATTEN has made. Its fields keep the names that they had in the bag, where the plan has none. */
    private static Optional<Type> exploded(Relation rows, int column) {
        if (rows instanceof Relation.Explode explode && explode.column() == column) {
            return Optional.of(BagPrinter.member(explode));
        }
        return rows instanceof Relation.Explode || rows instanceof Relation.Filter
                ? exploded(rows.inputs().get(0), column)
                : Optional.empty();
    }

    @Override
    public Frame explode(Relation.Explode explode) {
        return flattened(explode).opaque();
    }

    /** Spark computes the other columns of such a select again for each member, so only plain ones join it. */
    private Frame flattened(Relation.Explode explode) {
        UnaryOperator<List<Code>> flatten = values -> IntStream.range(0, values.size())
                .mapToObj(i -> i == explode.column() ? Py.pig("flatten", values.get(i)) : values.get(i))
                .toList();
        if (explode.input() instanceof Relation.Project project
                && readers.count(project) == 1
                && Expressions.isRepeatable(Expressions.parts(project))
                && frame(project.input()).groups() == null
                && IntStream.range(0, project.columns().size())
                        .allMatch(
                                i -> i == explode.column() || project.columns().get(i) instanceof Expression.Column)) {
            Frame rows = frame(project.input());
            List<Code> values = over(rows).all(project.columns());
            return rows.select(flatten.apply(values), names(values, wishes(project)));
        }
        Frame rows = plain(explode.input()).exact();
        return rows.select(flatten.apply(rows.columns()), rows.names());
    }

    @Override
    public Frame filter(Relation.Filter filter) {
        if (filter.input() instanceof Relation.Load load
                && load.source().narrowed(filter.condition()).isPresent()) {
            throw Converter.refusal(filter.origin().span(), "a FILTER that lets a loader of yours skip partitions");
        }
        Frame input = frame(filter.input());
        Expression condition = translated(filter.condition(), filter.input(), input);
        Hoisted hoisted = new Hoisted(input, List.of(condition));
        Code test = over(input, hoisted).of(condition);
        return hoisted.rows().then(hoisted.rows().code().method("filter", test)).after(Expressions.parts(condition));
    }

    @Override
    public Frame order(Relation.Order order) {
        Frame rows = plain(order.input()).forReadingTwice();
        return placed(order, rows, directed(rows, order.keys()));
    }

    private List<Code> directed(Frame rows, List<Relation.SortKey> keys) {
        return keys.stream()
                .map(key -> {
                    Code form = casts.forOrder(
                            over(rows).of(key.value()), key.value().type());
                    return key.ascending() ? form : Py.spark("desc", form);
                })
                .toList();
    }

    @Override
    public Frame rank(Relation.Rank rank) {
        Frame input = plain(rank.input()).exact().forReadingTwice();
        Frame rows = rank.keys().isEmpty() ? input : placed(rank, input, directed(input, rank.keys()));
        String name = rows.unused("rank");
        List<Code> arguments = new ArrayList<>(List.of(rows.code(), Literals.of(name)));
        if (!rank.keys().isEmpty()) {
            arguments.add(Code.keyword(
                    "ties",
                    Code.list(Py.byName(rank.keys().stream()
                            .map(key -> casts.forOrder(
                                    over(rows).of(key.value()), key.value().type()))
                            .toList()))));
        }
        if (rank.dense()) {
            arguments.add(Code.keyword("dense", Literals.of(true)));
        }
        List<String> names =
                Stream.concat(rows.names().stream(), Stream.of(name)).toList();
        return rows.shuffled(Py.pig("rank", arguments), Frame.Order.SORTED)
                .with(names.stream().map(Py::col).toList(), names);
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
        return placed(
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
                List<@Nullable String> names = wishes(project);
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
        Frame rows = plain(stream.input()).exact();
        StreamCommand command = requireNonNull(words.notes.programs().get(stream.program()));
        words.notes.types().note(stream.program().untyped());
        List<Code> arguments = new ArrayList<>(List.of(rows.code(), words.symbols.text(command.commandLine())));
        arguments.addAll(schemaIfNeeded(
                rows, stream.input().schema(), command.inputs().stream().allMatch(end -> end.serializer() == null)));
        BiConsumer<String, List<Code>> list = (name, items) ->
                arguments.addAll(items.isEmpty() ? List.of() : List.of(Code.keyword(name, Code.list(items))));
        list.accept("ship", command.shipped().stream().map(words.symbols::text).toList());
        list.accept("cache", command.cached().stream().map(words.symbols::text).toList());
        list.accept("inputs", command.inputs().stream().map(this::endpoint).toList());
        list.accept("outputs", command.outputs().stream().map(this::endpoint).toList());
        if (command.errorFolder() != null) {
            arguments.add(Code.keyword("stderr", words.symbols.text(command.errorFolder())));
            arguments.add(Code.keyword("stderr_limit", words.symbols.number(command.errorFiles())));
        }
        List<String> names = NamedTypes.names(stream.schema());
        return rows.then(Py.pig("stream", arguments))
                .with(names.stream().map(Py::col).toList(), names)
                .unrepeatable();
    }

    private Code endpoint(StreamCommand.Endpoint end) {
        return Code.pair(
                end.file() == null ? Literals.NONE : words.symbols.text(end.file()),
                end.serializer() == null ? Literals.NONE : words.storage(end.serializer()));
    }

    /** Rows that are only {@code printed} need none where their Spark types tell enough. */
    List<Code> schemaIfNeeded(Frame rows, Schema schema, boolean printed) {
        StructField[] fields = NamedTypes.row(schema).fields();
        StructType actual = DataTypes.createStructType(IntStream.range(0, fields.length)
                .mapToObj(i -> DataTypes.createStructField(rows.names().get(i), fields[i].dataType(), true))
                .toList());
        return printed && NamedTypes.printAlike(NamedTypes.guess(actual), schema)
                ? List.of()
                : List.of(Code.keyword("schema", words.schema(schema)));
    }
}

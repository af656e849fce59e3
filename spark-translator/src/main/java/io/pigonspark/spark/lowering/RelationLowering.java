package io.pigonspark.spark.lowering;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.nested.NumberRows;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Lowers one node of the plan, or the chain of nodes that a nested block puts a bag through. */
final class RelationLowering implements Relation.Visitor<Lowered> {
    private final Translator translator;
    private final @Nullable Lowered members;

    RelationLowering(Translator translator, @Nullable Lowered members) {
        this.translator = translator;
        this.members = members;
    }

    private Workbench over(Relation node, Relation input) {
        return new Workbench(translator, node.origin(), members == null ? translator.lower(input) : input.accept(this));
    }

    /** For an operator that works row by row, so that Pig has it in the tasks of the one before. */
    private Workbench rowByRow(Relation node, Relation input) {
        Workbench bench = over(node, input);
        List<Expression> parts = Expressions.parts(node);
        if (members != null || !Expressions.callsUsers(parts)) {
            return bench;
        }
        Workbench placed = new Workbench(translator, node.origin(), Placement.forUsersCode(bench, false));
        if (node instanceof Relation.Project
                && Expressions.implementations(parts)
                        .anyMatch(code -> code instanceof FunctionCode function && function.wantsEndOfInput())) {
            placed.markEndOfInput();
        }
        return placed;
    }

    @Override
    public Lowered members(Relation.Members node) {
        return requireNonNull(members);
    }

    @Override
    public Lowered load(Relation.Load load) {
        Lowered rows = scan(load);
        return translator.trace().isEmpty() ? rows : Tracing.load(new Workbench(translator, load.origin(), rows));
    }

    private Lowered scan(Relation.Load load) {
        Loader loader = (Loader) load.source();
        Schema schema = load.schema();
        Map<Slot, Loader.Column> scanned = new HashMap<>();
        Map<Loader.Column, Slot> slots = new HashMap<>();
        BiFunction<String, Loader.Column, Slot> scan = (name, column) -> slots.computeIfAbsent(column, unseen -> {
            Slot slot = translator.slots().fresh(name, SparkTypes.of(column.type()));
            scanned.put(slot, column);
            return slot;
        });
        Step step = new Step.Scan(load.origin(), load, scanned);
        Supplier<Slot> whole = () ->
                scan.apply("fields", new Loader.Column(Loader.Column.WHOLE_ROW, TupleType.open(loader.untyped())));
        if (schema.isOpen()) {
            return Lowered.source(
                    step,
                    List.of(whole.get()),
                    position -> scan.apply("$" + position, new Loader.Column(position, loader.untyped())));
        }
        List<Slot> read = new ArrayList<>();
        List<Expression> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            Type type = loader.reads(field.type()) ? field.type() : loader.untyped();
            fields.add(new Expression.Column(read.size(), type).castTo(field.type()));
            read.add(scan.apply(
                    Objects.toString(field.name(), "$" + read.size()), new Loader.Column(read.size(), type)));
        }
        if (!schema.runs().isEmpty()) {
            fields.add(new Expression.Column(read.size(), TupleType.open(loader.untyped())));
            read.add(whole.get());
        }
        return project(new Workbench(translator, load.origin(), Lowered.source(step, read, null)), fields, schema);
    }

    @Override
    public Lowered project(Relation.Project project) {
        Workbench bench = rowByRow(project, project.input());
        IntFunction<Slot> positions = bench.rows().positions();
        Lowered rows = project(bench, project.columns(), project.schema());
        // Padding changes what no position holds.
        boolean pads = project.columns().get(0) instanceof Expression.Apply apply && apply.operation() == Operation.PAD;
        return pads ? rows.at(positions) : rows;
    }

    private static Lowered project(Workbench bench, List<Expression> values, Schema schema) {
        List<Slot> columns = IntStream.range(0, values.size())
                .mapToObj(i -> bench.slot(Slots.nameOf(schema, i), values.get(i)))
                .toList();
        return bench.rows().then(bench.step()).with(columns);
    }

    @Override
    public Lowered explode(Relation.Explode explode) {
        Lowered input = over(explode, explode.input()).rows();
        List<Slot> columns = new ArrayList<>(input.columns());
        Slot bag = columns.get(explode.column());
        Step step = GroupsBag.find(input.step(), bag)
                .filter(found -> Collections.frequency(columns, bag) == 1)
                .flatMap(GroupsBag::inPieces)
                .orElse(input.step());
        Workbench bench = new Workbench(translator, explode.origin(), input.then(step));
        DataType row = ((ArrayType) bag.type()).elementType();
        Slot members = bench.slot(
                "bag",
                SparkFunction.COALESCE.of(bag, SparkFunction.ARRAY.of(new Formula.Literal(null, row))),
                bag.type());
        Slot member = translator.slots().fresh("member", row);
        columns.set(explode.column(), member);
        return bench.rows()
                .then(new Step.Explode(explode.origin(), bench.step(), members, member))
                .with(columns)
                .ordered(bench.rows().ordering().afterFlatten());
    }

    @Override
    public Lowered filter(Relation.Filter filter) {
        Workbench bench = rowByRow(filter, filter.input());
        Formula condition = bench.formula(filter.condition());
        // In a nested block, a LIMIT that came to lie on its ORDER would break ties in another way.
        return bench.rows()
                .then(
                        members == null
                                ? Reshaping.filtered(filter.origin(), bench.step(), condition)
                                : new Step.Filter(filter.origin(), bench.step(), condition));
    }

    @Override
    public Lowered order(Relation.Order order) {
        return sorted(over(order, order.input()), order.keys(), translator.parts(order));
    }

    /** In a nested block, the order before shows among the rows that tie. */
    private Step inAnyOrder(Workbench bench) {
        return members == null ? Reshaping.unsorted(bench.step()) : bench.step();
    }

    private Lowered sorted(Workbench bench, List<Relation.SortKey> written, int parts) {
        List<Step.SortKey> keys = written.stream()
                .map(key -> new Step.SortKey(
                        KeyForms.orderSlot(
                                bench,
                                bench.slot(null, key.value()),
                                key.value().type()),
                        key.ascending()))
                .toList();
        Step sort = new Step.Sort(bench.origin(), inAnyOrder(bench), keys);
        return Lowered.shuffle(sort, bench.rows().columns(), new Ordering(keys, true, false, parts))
                .at(bench.rows().positions());
    }

    @Override
    public Lowered rank(Relation.Rank rank) {
        Lowered rows = rank.keys().isEmpty()
                ? translator.inPigsOrder(rank.input())
                : sorted(over(rank, rank.input()), rank.keys(), translator.parts(rank));
        List<Slot> keys = rank.keys().isEmpty()
                ? List.of()
                : rows.ordering().keys().stream()
                        .map(Step.SortKey::slot)
                        .distinct()
                        .toList();
        List<Slot> reads = Stream.of(keys, rows.columns(), translator.trace())
                .flatMap(List::stream)
                .distinct()
                .toList();
        Slot number = translator.slots().fresh("rank", DataTypes.LongType);
        UnaryOperator<List<Slot>> numbered =
                slots -> Stream.concat(slots.stream(), Stream.of(number)).toList();
        Step step = new Step.PerPartition(
                rank.origin(),
                rows.step(),
                reads,
                numbered.apply(reads),
                new NumberRows(keys.stream().map(Slot::type).toList(), rank.dense()));
        Ordering byRank = new Ordering(
                List.of(new Step.SortKey(number, true)),
                true,
                false,
                rows.ordering().parts());
        return rows.then(step)
                .with(numbered.apply(rows.columns()))
                .ordered(byRank.parts() == 0 ? byRank.inPlace() : byRank)
                .costly(true);
    }

    @Override
    public Lowered limit(Relation.Limit limit) {
        Workbench bench = over(limit, limit.input());
        Formula count = bench.formula(limit.count());
        Ordering ordering = bench.rows().ordering();
        Step rows = bench.step();
        if (members == null && !ordering.keys().isEmpty() && !(rows instanceof Step.Sort)) {
            // Spark's limit takes the first rows only straight after a sort.
            List<Step.SortKey> keys = ordering.keysOn(bench);
            rows = new Step.Sort(limit.origin(), Reshaping.unsorted(bench.step()), keys);
            ordering = new Ordering(keys, true, false, 0);
        }
        return bench.rows()
                .then(new Step.Limit(limit.origin(), rows, count))
                .ordered(ordering.inParts(0).inPlace())
                .inReducers();
    }

    @Override
    public Lowered distinct(Relation.Distinct distinct) {
        Workbench bench = over(distinct, distinct.input());
        List<Slot> keys = KeyForms.ofRow(bench, distinct.schema());
        List<Slot> columns = bench.rows().columns();
        Workbench unique = new Workbench(
                translator,
                distinct.origin(),
                Lowered.shuffle(new Step.Distinct(distinct.origin(), inAnyOrder(bench), keys), columns, Ordering.NONE));
        List<Slot> order = KeyForms.rowValues(distinct.schema()).stream()
                .map(value -> KeyForms.orderSlot(unique, unique.slot(null, value), value.type()))
                .toList();
        return Lowered.shuffle(unique.step(), columns, Ordering.byKeys(order, translator.parts(distinct)));
    }

    @Override
    public Lowered group(Relation.Group group) {
        GroupedRows rows = new GroupedRows(translator, group);
        return PartialAggregation.suits(group) ? new PartialAggregation(rows).lower() : StreamedGroups.lower(rows);
    }

    @Override
    public Lowered join(Relation.Join join) {
        return JoinLowering.lower(translator, join);
    }

    @Override
    public Lowered union(Relation.Union union) {
        List<Slot> columns = translator.slots().fresh(union.schema());
        List<Step> inputs = new ArrayList<>();
        boolean shuffled = false;
        for (Relation input : union.inputs()) {
            Workbench bench = over(union, input);
            for (int i = 0; i < columns.size(); i++) {
                bench.assign(columns.get(i), bench.rows().columns().get(i));
            }
            inputs.add(bench.step());
            shuffled |= bench.rows().shuffled();
        }
        // Unions of a shared relation with itself would otherwise double the plan at every round.
        return new Lowered(new Step.Union(union.origin(), inputs), columns, null, Ordering.NONE, shuffled, true);
    }

    @Override
    public Lowered stream(Relation.Streamed stream) {
        Lowered rows = Placement.forUsersCode(over(stream, stream.input()), true);
        List<Slot> printed = translator.slots().fresh(stream.schema());
        Step step = new Step.PerPartition(
                stream.origin(),
                rows.step(),
                rows.columns(),
                printed,
                ((ProgramCode) stream.program()).operator(stream.input().schema()));
        Lowered result = new Lowered(step, printed, null, rows.ordering().withoutKeys(), rows.shuffled(), true);
        // No row that a program prints can be traced to those that it was fed.
        return translator.trace().isEmpty() ? result : Tracing.load(new Workbench(translator, stream.origin(), result));
    }
}

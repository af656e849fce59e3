package io.pigonspark.spark.run;

import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.nested.BagEvaluator;
import io.pigonspark.spark.nested.DistinctStage;
import io.pigonspark.spark.nested.Reducer;
import io.pigonspark.spark.nested.SortStage;
import io.pigonspark.spark.nested.Stage;
import io.pigonspark.spark.program.Demand;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.rows.RowOrder;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.DataError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns the steps of a nested program into the stages of an evaluator. Each visit gives the columns of the rows so far. */
final class EvaluatorCompiler implements Step.Visitor<List<Slot>> {
    private final Columns columns;
    private final Demand demand;
    private final List<Slot> members;
    private final List<Stage> stages = new ArrayList<>();

    private EvaluatorCompiler(Columns columns, Demand demand, List<Slot> members) {
        this.columns = columns;
        this.demand = demand;
        this.members = members;
    }

    static BagEvaluator compile(Columns columns, Demand demand, NestedProgram program, List<Slot> members) {
        EvaluatorCompiler compiler = new EvaluatorCompiler(columns, demand, members);
        List<Slot> last = program.last().accept(compiler);
        Reduction reduction = program.reduction();
        if ((reduction == Reduction.COLLECT || reduction == Reduction.CALL) && !last.equals(program.outputs())) {
            compiler.stages.add(Stage.select(columns.projection(last, program.outputs())));
        }
        int column = program.outputs().isEmpty()
                ? -1
                : last.indexOf(program.outputs().get(0));
        Type input = program.input();
        return new BagEvaluator(
                compiler.stages,
                program.call() != null
                        ? program.call().apply(columns.site(program.last().origin()))
                        : () -> Reducer.of(reduction, column, input));
    }

    @Override
    public List<Slot> members(Step.Members step) {
        return members;
    }

    @Override
    public List<Slot> select(Step.Select select) {
        List<Slot> input = select.input().accept(this);
        List<Slot> wanted = demand.of(select);
        if (wanted.stream().noneMatch(select.computed()::containsKey)) {
            return input;
        }
        stages.add(Stage.select(columns.projection(
                input,
                wanted.stream()
                        .map(slot -> select.computed().getOrDefault(slot, slot))
                        .toList())));
        return wanted;
    }

    @Override
    public List<Slot> filter(Step.Filter filter) {
        List<Slot> input = filter.input().accept(this);
        stages.add(Stage.filter(columns.projection(input, List.of(filter.condition()))));
        return input;
    }

    @Override
    public List<Slot> explode(Step.Explode explode) {
        List<Slot> input = explode.input().accept(this);
        stages.add(
                Stage.explode(input.indexOf(explode.array()), explode.member().type()));
        return Stream.concat(input.stream(), Stream.of(explode.member())).toList();
    }

    @Override
    public List<Slot> sort(Step.Sort sort) {
        return sort(sort, Long.MAX_VALUE);
    }

    private List<Slot> sort(Step.Sort sort, long wanted) {
        List<Slot> input = sort.input().accept(this);
        stages.add(Stage.inBytes(SparkInternals.inBytes(Columns.schema(input))));
        stages.add(new SortStage(input.size(), RowOrder.of(keys(input, sort.keys().stream())), wanted));
        return input;
    }

    @Override
    public List<Slot> limit(Step.Limit limit) {
        Columns.Count count = columns.count(limit);
        DataError fault = count.fault();
        if (fault == null && limit.input() instanceof Step.Sort sort) {
            return sort(sort, count.rows());
        }
        List<Slot> input = limit.input().accept(this);
        stages.add(fault == null ? Stage.limit(count.rows()) : Stage.failing(fault));
        return input;
    }

    @Override
    public List<Slot> distinct(Step.Distinct distinct) {
        List<Slot> input = distinct.input().accept(this);
        stages.add(Stage.inBytes(SparkInternals.inBytes(Columns.schema(input))));
        stages.add(new DistinctStage(
                input.size(), keys(input, distinct.keys().stream().map(key -> new Step.SortKey(key, true)))));
        return input;
    }

    @Override
    public List<Slot> scan(Step.Scan step) {
        throw notNested(step);
    }

    @Override
    public List<Slot> aggregate(Step.Aggregate step) {
        throw notNested(step);
    }

    @Override
    public List<Slot> join(Step.Join step) {
        throw notNested(step);
    }

    @Override
    public List<Slot> union(Step.Union step) {
        throw notNested(step);
    }

    @Override
    public List<Slot> cluster(Step.Cluster step) {
        throw notNested(step);
    }

    @Override
    public List<Slot> perPartition(Step.PerPartition step) {
        throw notNested(step);
    }

    @Override
    public List<Slot> keep(Step.Keep step) {
        throw notNested(step);
    }

    private static List<RowOrder.Key> keys(List<Slot> row, Stream<Step.SortKey> keys) {
        return keys.map(key -> key.in(row)).toList();
    }

    private static IllegalArgumentException notNested(Step step) {
        return new IllegalArgumentException(
                "no nested operator lowers to " + step.getClass().getSimpleName());
    }
}

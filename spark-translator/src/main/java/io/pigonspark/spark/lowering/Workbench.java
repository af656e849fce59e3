package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.nested.MarkEndOfInput;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.value.SparkTypes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Computes columns on top of a relation, in as few Select steps as their dependencies allow. */
final class Workbench {
    private final Translator translator;
    private final Origin origin;
    private final Map<Slot, Formula> pending = new LinkedHashMap<>();
    private final Map<Use, Slot> made = new HashMap<>();
    private Lowered rows;
    private Formula endOfInput = new Formula.Literal(false, DataTypes.BooleanType);

    private record Use(Expression expression, @Nullable Formula guard, List<Slot> columns) {}

    Workbench(Translator translator, Origin origin, Lowered rows) {
        this.translator = translator;
        this.origin = origin;
        this.rows = rows;
    }

    Origin origin() {
        return origin;
    }

    Translator translator() {
        return translator;
    }

    Lowered rows() {
        return rows;
    }

    /** Makes later expressions read these columns. */
    void show(Lowered view) {
        rows = view.then(rows.step());
    }

    Formula formula(Expression expression) {
        return ExpressionLowering.lower(this, expression);
    }

    /** The column of an expression under a guard, which is made at its first use. */
    Slot once(Expression expression, @Nullable Formula guard, Supplier<Slot> column) {
        Use use = new Use(expression, guard, rows.columns());
        Slot slot = made.containsKey(use) ? made.get(use) : column.get();
        made.put(use, slot);
        return slot;
    }

    /** Whether the row is the one of nulls that follows a task's last. */
    Formula endOfInput() {
        return endOfInput;
    }

    /** Adds that row. Only the relation's own columns go on. */
    void markEndOfInput() {
        Slot marker = translator.slots().fresh("ended", DataTypes.BooleanType);
        List<Slot> reads = Stream.concat(rows.columns().stream(), translator.trace().stream())
                .distinct()
                .toList();
        Step marked = new Step.PerPartition(
                origin,
                step(),
                reads,
                Stream.concat(reads.stream(), Stream.of(marker)).toList(),
                new MarkEndOfInput(reads.size()));
        rows = rows.then(marked).at(null).ordered(rows.ordering().withoutKeys());
        endOfInput = marker;
    }

    /** The slot that holds a value: its own if it is a column already. */
    Slot slot(@Nullable String name, Formula value, DataType type) {
        return value instanceof Slot slot ? slot : assign(translator.slots().fresh(name, type), value);
    }

    Slot slot(@Nullable String name, Expression expression) {
        return slot(name, formula(expression), SparkTypes.of(expression.type()));
    }

    Slot assign(Slot slot, Formula value) {
        if (value.flattened().stream().anyMatch(part -> part instanceof Slot read && pending.containsKey(read))) {
            step();
        }
        pending.put(slot, value);
        return slot;
    }

    /** The step that has all columns computed so far. */
    Step step() {
        if (!pending.isEmpty()) {
            rows = rows.then(new Step.Select(origin, rows.step(), new LinkedHashMap<>(pending)));
            pending.clear();
        }
        return rows.step();
    }

    Formula call(Kernel kernel, DataType type, Formula... arguments) {
        return Formula.call(origin, kernel, type, arguments);
    }
}

package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The inputs of a GROUP or COGROUP, with their keys in common columns, on their way to becoming one stream of rows. */
final class GroupedRows {
    private final Translator translator;
    private final Relation.Group group;
    private final List<Workbench> sides = new ArrayList<>();
    private final List<Slot> forms = new ArrayList<>();
    private final List<Slot> values = new ArrayList<>();

    GroupedRows(Translator translator, Relation.Group group) {
        this.translator = translator;
        this.group = group;
        group.sides()
                .forEach(side -> sides.add(new Workbench(translator, group.origin(), translator.lower(side.input()))));
        List<Expression> keys = group.sides().get(0).keys();
        for (int k = 0; k < keys.size(); k++) {
            int key = k;
            Type type = keys.get(key).type();
            Slot value = common(
                    "key",
                    SparkTypes.of(type),
                    side -> sides.get(side)
                            .formula(group.sides().get(side).keys().get(key)));
            values.add(value);
            Slot form = KeyForms.isOwnKey(type) || KeyForms.isFloating(type)
                    ? value
                    : common("key", KeyForms.typeOf(type), side -> KeyForms.forEquality(sides.get(side), value, type));
            boolean needsOrder = showsOrder()
                    && KeyForms.isOwnKey(type)
                    && type.actual().kind().isComplex();
            forms.add(
                    needsOrder
                            ? common(
                                    "key",
                                    DataTypes.BinaryType,
                                    side -> KeyForms.orderSlot(sides.get(side), value, type))
                            : form);
        }
        if (sides.size() > 1 && !keys.isEmpty()) {
            // The null keys of each input form groups of their own.
            forms.add(common(
                    "null_side",
                    DataTypes.IntegerType,
                    side -> SparkFunction.WHEN.of(anyNull(sides.get(side), keys), Formula.of(side))));
        }
    }

    /** Code of the user's can remember the keys before, and so gets them in Pig's order. */
    boolean showsOrder() {
        return !group.partial() && Expressions.callsUsers(Expressions.parts(group));
    }

    private Formula anyNull(Workbench side, List<Expression> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(key ->
                        KeyForms.isNullKey(side, values.get(key), keys.get(key).type()))
                .reduce((a, b) -> SparkFunction.OR.of(a, b))
                .orElseThrow();
    }

    /** A column that every side has. */
    Slot common(String name, DataType type, IntFunction<Formula> valueOnSide) {
        if (sides.size() == 1) {
            return sides.get(0).slot(name, valueOnSide.apply(0), type);
        }
        Slot slot = translator.slots().fresh(name, type);
        for (int side = 0; side < sides.size(); side++) {
            sides.get(side).assign(slot, valueOnSide.apply(side));
        }
        return slot;
    }

    /** A new column, which is null on all sides but one. */
    Slot ownColumn(int side, Formula value, DataType type) {
        Slot slot = translator.slots().fresh("summary", type);
        for (int other = 0; other < sides.size(); other++) {
            sides.get(other).assign(slot, other == side ? value : new Formula.Literal(null, type));
        }
        return slot;
    }

    Relation.Group group() {
        return group;
    }

    Translator translator() {
        return translator;
    }

    List<Workbench> sides() {
        return sides;
    }

    /** The columns that the rows are grouped by. */
    List<Slot> keyForms() {
        return forms.stream().distinct().toList();
    }

    /** The keys as they are shown. Those that are no key form are taken from any row of the group. */
    List<Slot> keyValues() {
        return values;
    }

    Step union(boolean keepsOrder) {
        List<Step> steps = sides.stream()
                .map(Workbench::step)
                .map(step -> keepsOrder ? step : Reshaping.unsorted(step))
                .toList();
        return steps.size() == 1 ? steps.get(0) : new Step.Union(group.origin(), steps);
    }

    /** The group's rows, from a step that has the keys and what the summaries are computed from. */
    Lowered result(Step grouped, List<Slot> keys, List<Formula> summaries) {
        Workbench bench = new Workbench(translator, group.origin(), Lowered.shuffle(grouped, List.of(), Ordering.NONE));
        Formula key = keys.isEmpty()
                ? new Formula.Literal("all", DataTypes.StringType)
                : keys.size() == 1 ? keys.get(0) : SparkFunction.STRUCT.of(keys);
        List<Slot> columns = new ArrayList<>();
        for (Field field : group.schema().fields()) {
            columns.add(bench.slot(
                    field.name(),
                    columns.isEmpty() ? key : summaries.get(columns.size() - 1),
                    SparkTypes.of(field.type())));
        }
        List<Expression> written = group.sides().get(0).keys();
        List<Slot> order = IntStream.range(0, keys.size())
                .mapToObj(i ->
                        KeyForms.orderSlot(bench, keys.get(i), written.get(i).type()))
                .toList();
        // All the rows of GROUP ALL are in one reducer, whatever the script asks for.
        return Lowered.shuffle(
                bench.step(), columns, Ordering.byKeys(order, keys.isEmpty() ? 0 : translator.parts(group)));
    }
}

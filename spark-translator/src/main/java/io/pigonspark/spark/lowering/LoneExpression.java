package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An expression that is lowered apart from any relation.
 *
 * @param arguments the slots of the columns that it reads
 * @param hoisted the values of the slots that it computes on the way
 */
public record LoneExpression(List<Slot> arguments, Map<Slot, Formula> hoisted, Formula value) {
    public static LoneExpression of(Origin origin, Expression expression, List<Type> columns) {
        Translator translator = new Translator(List.of(), 0, false);
        List<Slot> arguments = translator.slots().fresh(Schema.ofTypes(columns));
        Workbench bench = new Workbench(translator, origin, Lowered.source(new Step.Members(origin), arguments, null));
        Formula value = bench.formula(expression);
        Map<Slot, Formula> hoisted = new HashMap<>();
        for (Step step = bench.step(); step instanceof Step.Select select; step = select.input()) {
            hoisted.putAll(select.computed());
        }
        return new LoneExpression(arguments, hoisted, value);
    }
}

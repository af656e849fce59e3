package io.pigonspark.planner.rewrite;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Plans;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;

class FuseGroupWithFoldsTest {
    private static final Origin ORIGIN = new Origin("a", new SourceFile("s.pig", "").span(0, 0));
    private static final Schema ROWS = Schema.ofTypes(List.of(ScalarType.CHARARRAY, ScalarType.LONG));
    private static final Expression KEY = new Expression.Column(0, ScalarType.CHARARRAY);
    private static final Expression BAG = new Expression.Column(1, new BagType(ROWS));
    private static final Expression SIZE = Bags.size(ORIGIN, BAG);
    private static final Expression MAY_FAIL = Bags.aggregate(
            ORIGIN,
            BAG,
            text -> new Expression.Call("F", () -> true, List.of(text), ScalarType.LONG),
            Reduction.SUM,
            ScalarType.LONG);

    private static final Relation GROUP = new Relation.Group(
            ORIGIN,
            List.of(new Relation.Keyed(new Relation.Members(ORIGIN, BAG), List.of(KEY))),
            List.of(new Relation.Summary(0, Bags.collect(Bags.rows(ORIGIN, BAG), false))),
            Schema.ofTypes(List.of(KEY.type(), BAG.type())));
    private static final Relation FILTERED =
            new Relation.Filter(ORIGIN, GROUP, Expression.apply(Operation.IS_NULL, ScalarType.BOOLEAN, SIZE));

    private static List<Reduction> summariesAfterRewriting(Relation input, Expression... generated) {
        Relation plan = Rows.project(ORIGIN, input, Rows.tupleOf(List.of(generated)));
        Relation rewritten = new Rewriter(Rewriter.standardRules(), List.of(plan)).rewrite(plan);
        Relation.Group group = (Relation.Group) Plans.nodes(rewritten).stream()
                .filter(Relation.Group.class::isInstance)
                .findFirst()
                .orElseThrow();
        return group.summaries().stream()
                .map(summary -> summary.fold().reduction())
                .toList();
    }

    @Test
    void aBagThatOnlyFeedsAggregatesIsNotBuilt() {
        assertEquals(
                List.of(Reduction.COUNT_ROWS, Reduction.SUM),
                summariesAfterRewriting(GROUP, KEY, SIZE, MAY_FAIL, SIZE));
    }

    @Test
    void aBagThatTravelsOnIsBuilt() {
        assertEquals(List.of(Reduction.COLLECT, Reduction.COUNT_ROWS), summariesAfterRewriting(GROUP, BAG, SIZE));
    }

    @Test
    void aFilterSharesItsAggregates() {
        assertEquals(List.of(Reduction.COUNT_ROWS), summariesAfterRewriting(FILTERED, KEY, SIZE));
    }

    @Test
    void anAggregateThatCanFailStaysBehindAFilter() {
        assertEquals(List.of(Reduction.COUNT_ROWS, Reduction.COLLECT), summariesAfterRewriting(FILTERED, MAY_FAIL));
    }
}

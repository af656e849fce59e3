package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import java.util.List;

/** Plans JOIN and CROSS. */
final class JoinAnalyzer {
    private static final List<String> HINTS =
            List.of("hash", "default", "replicated", "repl", "skewed", "merge", "merge-sparse", "bloom");

    private JoinAnalyzer() {}

    static Relation join(OperatorAnalyzer analyzer, Origin origin, Operator.Join join) {
        String hint = OperatorAnalyzer.checkHint(join.span(), join.hint(), HINTS);
        Keys.Resolved keys = Keys.resolve(analyzer, join.span(), join.inputs());
        List<Relation.Keyed> sides = (hint.startsWith("merge") ? keys.merged() : keys.shuffled()).sides();
        boolean padsLeft = join.preserved() == Operator.JoinSide.RIGHT || join.preserved() == Operator.JoinSide.BOTH;
        boolean padsRight = join.preserved() == Operator.JoinSide.LEFT || join.preserved() == Operator.JoinSide.BOTH;
        for (int side = 0; side < 2; side++) {
            if ((side == 0 ? padsLeft : padsRight)
                    && sides.get(side).input().schema().isOpen()) {
                throw new ScriptError(
                        ErrorCode.SCHEMA,
                        join.inputs().get(side).input().span(),
                        "an outer join pads this relation with nulls, so it needs a schema",
                        "name its fields with AS");
            }
        }
        boolean replicated = hint.startsWith("repl");
        if (replicated && padsLeft) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, join.span(), "a replicated join can only be an inner or a LEFT join");
        }
        return named(analyzer, origin, new Relation.Join(origin, sides, join.preserved(), replicated));
    }

    static Relation cross(OperatorAnalyzer analyzer, Origin origin, Operator.Cross cross) {
        List<Relation.Keyed> sides = analyzer.distinctInputs(cross.inputs()).stream()
                .map(input -> new Relation.Keyed(input, List.of()))
                .toList();
        return named(analyzer, origin, new Relation.Join(origin, sides, Operator.JoinSide.NEITHER, false));
    }

    private static Relation named(OperatorAnalyzer analyzer, Origin origin, Relation join) {
        RowBuilder row = new RowBuilder();
        int offset = 0;
        for (Relation input : join.inputs()) {
            List<Expression> columns = Rows.columns(input.schema(), offset);
            row.addAll(
                    Rows.tuple(input.schema(), columns),
                    input.schema().fields().stream()
                            .map(field -> analyzer.prefixesNames()
                                    ? field.prefixed(input.origin().alias())
                                    : field)
                            .toList());
            offset += columns.size();
        }
        return Rows.project(origin, join, row.tuple());
    }
}

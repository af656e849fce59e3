package io.pigonspark.planner.plan;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds the expressions that pass a bag through nested operators. */
public final class Bags {
    private Bags() {}

    /** The rows of a bag. A bag that nested operators made is not built just to be read again. */
    public static Relation rows(Origin origin, Expression bag) {
        return bag instanceof Expression.Fold fold && fold.reduction() == Reduction.COLLECT
                ? fold.rows()
                : new Relation.Members(origin, bag);
    }

    public static boolean mayBeNull(Expression bag) {
        return !(bag instanceof Expression.Fold fold) || fold.keepsNull() || fold.reduction() == Reduction.CALL;
    }

    public static Expression.Fold collect(Relation rows, boolean keepsNull) {
        return new Expression.Fold(rows, Reduction.COLLECT, keepsNull, new BagType(rows.schema()));
    }

    public static Expression size(Origin origin, Expression bag) {
        return new Expression.Fold(rows(origin, bag), Reduction.COUNT_ROWS, mayBeNull(bag), ScalarType.LONG);
    }

    /** An aggregate of the first field of each row, after {@code prepare} has converted it. */
    public static Expression aggregate(
            Origin origin, Expression bag, UnaryOperator<Expression> prepare, Reduction reduction, Type type) {
        Relation rows = rows(origin, bag);
        Expression value = prepare.apply(Rows.field(rows.schema(), 0));
        return new Expression.Fold(
                Rows.project(origin, rows, Rows.tupleOf(List.of(value))), reduction, mayBeNull(bag), type);
    }
}

package io.pigonspark.spark.run;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.function.AggregateFunctions;
import io.pigonspark.spark.kernel.Arithmetic;
import io.pigonspark.spark.kernel.Structures;
import io.pigonspark.spark.lowering.LoneExpression;
import io.pigonspark.spark.program.Demand;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.value.NamedTypes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Makes Spark columns of Pig's expressions, for a converted script. Nested fields have the names of {@link NamedTypes}. */
public final class ColumnMaker {
    private final Session session;

    public ColumnMaker(Session session) {
        this.session = session;
    }

    /** The expression reads its {@code Column(i)} from the i-th argument, which has the i-th type. */
    public Column of(Origin origin, Expression expression, List<Column> arguments, List<Type> types) {
        LoneExpression lone = LoneExpression.of(origin, expression, types);
        List<Formula> parts = Stream.concat(Stream.of(lone.value()), lone.hoisted().values().stream())
                .flatMap(formula -> formula.flattened().stream())
                .toList();
        Demand demand = new Demand();
        parts.stream()
                .flatMap(part -> part instanceof Formula.OverBag over ? Stream.of(over.program()) : Stream.empty())
                .forEach(program -> demand.need(program.last(), program.outputs()));
        Columns columns = new Interpreter(session, demand, Loader::open).columns();
        for (int i = 0; i < arguments.size(); i++) {
            Formula.Slot slot = lone.arguments().get(i);
            // A kernel goes by position. Spark's own functions go by the names of fields.
            boolean needsOurNames = parts.stream()
                    .anyMatch(part -> (part instanceof Formula.Native || part instanceof Formula.StructMember)
                            && part.parts().contains(slot));
            columns.let(slot, needsOurNames ? arguments.get(i).cast(slot.type()) : arguments.get(i));
        }
        lone.hoisted().forEach(columns::let);
        Formula value = lone.hoisted().getOrDefault(lone.value(), lone.value());
        DataType named = NamedTypes.of(expression.type());
        return value instanceof Formula.KernelCall call
                ? columns.of(new Formula.KernelCall(origin, call.kernel(), call.arguments(), named))
                : columns.of(value).cast(named);
    }

    public Column key(Origin origin, Column value, Type type) {
        return session.call(origin, Structures.key(type), DataTypes.BinaryType, value);
    }

    /** Whether a dynamic value is a tuple with a null in it. */
    public Column hasNullMember(Origin origin, Column dynamic) {
        return session.call(origin, Structures.hasNullMember(), DataTypes.BooleanType, dynamic);
    }

    public Column sortable(Origin origin, Column number, boolean nanIsLeast) {
        return session.call(
                origin, new Arithmetic.ToSortable(nanIsLeast), DataTypes.LongType, number.cast(DataTypes.DoubleType));
    }

    public Column fromSortable(Origin origin, Column bits) {
        return session.call(origin, new Arithmetic.FromSortable(), DataTypes.DoubleType, bits);
    }

    public Column strictDouble(Origin origin, String function, Column text) {
        return session.call(origin, new AggregateFunctions.StrictDouble(function), DataTypes.DoubleType, text);
    }

    /** The value in the first column of the first row, if there is one. */
    public Column constant(Origin origin, List<InternalRow> rows, DataType type) {
        return Columns.constant(session, origin, rows, type);
    }
}

package io.pigonspark.spark.run;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.spark.kernel.AnyValue;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.nested.OverArray;
import io.pigonspark.spark.nested.RowProjection;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Values;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns formulas into Spark's columns. */
final class Columns implements Formula.Visitor<Column> {
    private final Session session;
    private final Interpreter interpreter;
    private final IdentityHashMap<Formula, Column> built = new IdentityHashMap<>();
    private final IdentityHashMap<Formula.Slot, Formula> inlined = new IdentityHashMap<>();

    Columns(Session session, Interpreter interpreter) {
        this.session = session;
        this.interpreter = interpreter;
    }

    /** Gives a slot a column of the caller's. */
    void let(Formula.Slot slot, Column column) {
        built.put(slot, column);
    }

    /** Has a slot computed where it is read. */
    void let(Formula.Slot slot, Formula value) {
        inlined.put(slot, value);
    }

    Column of(Formula formula) {
        Column column = built.get(formula);
        if (column == null) {
            column = formula.accept(this);
            built.put(formula, column);
        }
        return column;
    }

    Column[] of(List<? extends Formula> formulas) {
        return formulas.stream().map(this::of).toArray(Column[]::new);
    }

    static StructType schema(List<Formula.Slot> slots) {
        return DataTypes.createStructType(slots.stream()
                .map(slot -> DataTypes.createStructField(slot.name(), slot.type(), true))
                .toList());
    }

    CallSite site(Origin origin) {
        return session.site(origin);
    }

    RowProjection projection(List<Formula.Slot> input, List<? extends Formula> formulas) {
        return SparkInternals.projection(session.spark(), schema(input), List.of(of(formulas)));
    }

    /** The count of a LIMIT. As in Pig, a bad one fails only at the first row: a scalar of an empty input is null. */
    record Count(long rows, @Nullable DataError fault) {}

    Count count(Step.Limit limit) {
        Formula count = limit.count() instanceof Formula.Cast cast
                        && cast.value() instanceof Formula.Literal literal
                        && literal.value() instanceof Integer
                ? literal
                : limit.count();
        Object value = count instanceof Formula.Literal literal
                ? literal.value()
                : Values.get(projection(List.of(), List.of(count)).open().apply(Values.row()), 0, DataTypes.LongType);
        return value instanceof Number number && number.longValue() >= 0
                ? new Count(number.longValue(), null)
                : new Count(
                        0,
                        new DataError("the count of this LIMIT is " + value, null)
                                .at(site(limit.origin()).number()));
    }

    @Override
    public Column slot(Formula.Slot slot) {
        return inlined.containsKey(slot) ? of(inlined.get(slot)) : functions.col(slot.name());
    }

    @Override
    public Column literal(Formula.Literal literal) {
        return literal.value() == null ? functions.lit(null).cast(literal.type()) : functions.lit(literal.value());
    }

    @Override
    public Column nativeCall(Formula.Native call) {
        Column[] all = of(call.arguments());
        return switch (call.function()) {
            case ADD -> all[0].plus(all[1]);
            case SUBTRACT -> all[0].minus(all[1]);
            case MULTIPLY -> all[0].multiply(all[1]);
            case DIVIDE -> all[0].divide(all[1]);
            case NEGATE -> functions.negate(all[0]);
            case EQUAL -> all[0].equalTo(all[1]);
            case NOT_EQUAL -> all[0].notEqual(all[1]);
            case LESS -> all[0].lt(all[1]);
            case LESS_OR_EQUAL -> all[0].leq(all[1]);
            case GREATER -> all[0].gt(all[1]);
            case GREATER_OR_EQUAL -> all[0].geq(all[1]);
            case AND -> all[0].and(all[1]);
            case OR -> all[0].or(all[1]);
            case NOT -> functions.not(all[0]);
            case IS_NULL -> all[0].isNull();
            case WHEN ->
                all.length == 2
                        ? functions.when(all[0], all[1])
                        : functions.when(all[0], all[1]).otherwise(all[2]);
            case COALESCE -> functions.coalesce(all);
            case STRUCT ->
                functions.struct(IntStream.range(0, all.length)
                        .mapToObj(i -> all[i].as(SparkTypes.fieldName(i)))
                        .toArray(Column[]::new));
            case ARRAY -> functions.array(all);
            case ELEMENT -> functions.get(all[0], all[1]);
            // Spark adds the length to the start as ints.
            case TAIL -> functions.slice(all[0], all[1], functions.lit(Integer.MAX_VALUE / 2));
            case CONCAT -> functions.concat(all);
            case ROW_POSITION -> functions.monotonically_increasing_id();
        };
    }

    @Override
    public Column cast(Formula.Cast cast) {
        return of(cast.value()).cast(cast.type());
    }

    @Override
    public Column structMember(Formula.StructMember member) {
        return of(member.struct()).getField(SparkTypes.fieldName(member.index()));
    }

    @Override
    public Column kernelCall(Formula.KernelCall call) {
        return session.call(call.origin(), call.kernel(), call.type(), of(call.arguments()));
    }

    @Override
    public Column overBag(Formula.OverBag over) {
        Kernel kernel = new OverArray(
                interpreter.evaluator(over.program(), over.members()),
                over.members().size(),
                over.keepsNull());
        return session.call(
                over.program().last().origin(),
                over.program().isRepeatable() ? kernel : kernel.pinned(),
                over.program().result(),
                of(over.bag()));
    }

    /** Runs the subquery now, so that its value is a constant to Catalyst. */
    @Override
    public Column subquery(Formula.Subquery subquery) {
        DataType type = subquery.slot().type();
        List<InternalRow> rows = interpreter
                .rows(subquery.step(), List.of(subquery.slot()))
                .map(InternalRow::copy)
                .take(2);
        if (rows.size() > 1) {
            throw new ScriptError(
                    ErrorCode.DATA,
                    subquery.origin().span(),
                    "`" + subquery.origin().alias() + "` is used as a scalar, but has more than one row",
                    subquery.advice());
        }
        return constant(session, subquery.origin(), rows, type);
    }

    /** The value in the first column of the first row, or null. */
    static Column constant(Session session, Origin origin, List<InternalRow> rows, DataType type) {
        InternalRow row = rows.isEmpty() ? Values.row((Object) null) : rows.get(0);
        return session.call(
                origin, new AnyValue("Scalar", zone -> unused -> Values.get(row, 0, type)), type, functions.lit(0));
    }
}

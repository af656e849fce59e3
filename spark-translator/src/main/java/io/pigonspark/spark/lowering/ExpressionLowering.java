package io.pigonspark.spark.lowering;

import static io.pigonspark.spark.program.SparkFunction.ARRAY;
import static io.pigonspark.spark.program.SparkFunction.IS_NULL;
import static io.pigonspark.spark.program.SparkFunction.NOT;
import static io.pigonspark.spark.program.SparkFunction.STRUCT;
import static io.pigonspark.spark.program.SparkFunction.WHEN;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.kernel.Arithmetic;
import io.pigonspark.spark.kernel.RegexKernel;
import io.pigonspark.spark.kernel.Structures;
import io.pigonspark.spark.kernel.TextCast;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.regex.AutomatonMatches;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Lowers a typed expression to Spark's own functions where they give Pig's result, and to kernels elsewhere. */
final class ExpressionLowering implements Expression.Visitor<Formula> {
    private static final int LONGEST_NESTED_CHAIN = 16;

    private final Workbench bench;

    /** Whether Pig evaluates the expression in hand; null if it always does. */
    private final @Nullable Formula guard;

    /** Whether some call is computed ahead of the expression, as a column of its own. */
    private final boolean hoists;

    private ExpressionLowering(Workbench bench, @Nullable Formula guard, boolean hoists) {
        this.bench = bench;
        this.guard = guard;
        this.hoists = hoists;
    }

    static Formula lower(Workbench bench, Expression expression) {
        return expression.accept(new ExpressionLowering(bench, null, isHoisted(expression)));
    }

    private static boolean isHoisted(Expression expression) {
        return !Expressions.isRepeatable(Expressions.parts(expression));
    }

    /** Spark takes an unrepeatable call only in a projection, and a formula that is read twice must not make it twice. */
    private Formula.Slot hoisted(Formula value, DataType type) {
        return bench.slot(null, guard == null || value instanceof Formula.Slot ? value : WHEN.of(guard, value), type);
    }

    private ExpressionLowering where(Formula condition) {
        return new ExpressionLowering(
                bench,
                bench.slot("guard", guard == null ? condition : WHEN.of(guard, condition), DataTypes.BooleanType),
                true);
    }

    /** A hoisted call in a later operand is made only on the rows on which the first one leaves it to decide. */
    private List<Formula> operands(Expression.Apply apply) {
        List<Expression> operands = apply.operands();
        if (!hoists
                || !apply.operation().isLazy()
                || operands.stream().skip(1).noneMatch(ExpressionLowering::isHoisted)) {
            return operands.stream().map(operand -> operand.accept(this)).toList();
        }
        Formula first = hoisted(
                operands.get(0).accept(this), SparkTypes.of(operands.get(0).type()));
        if (apply.operation() == Operation.CONDITIONAL) {
            return List.of(
                    first, operands.get(1).accept(where(first)), operands.get(2).accept(where(NOT.of(first))));
        }
        Formula goesOn = apply.operation() == Operation.AND
                ? orTrue(first)
                : apply.operation() == Operation.OR ? orTrue(NOT.of(first)) : NOT.of(SparkFunction.IS_NULL.of(first));
        return List.of(first, operands.get(1).accept(where(goesOn)));
    }

    private static Formula orTrue(Formula condition) {
        return SparkFunction.COALESCE.of(condition, new Formula.Literal(true, DataTypes.BooleanType));
    }

    @Override
    public Formula column(Expression.Column column) {
        return bench.rows().columns().get(column.index());
    }

    @Override
    public Formula constant(Expression.Constant constant) {
        Object value = constant.value();
        return new Formula.Literal(
                value == null || value instanceof String ? value : Values.fromJava(value),
                SparkTypes.of(constant.type()));
    }

    @Override
    public Formula cast(Expression.Cast cast) {
        Formula value = cast.operand().accept(this);
        Type from = cast.operand().type();
        Type to = cast.type().actual();
        DataType type = SparkTypes.of(to);
        if (Conversions.isIdentity(from, to)) {
            return value;
        }
        if (from.equals(Untyped.NULL)) {
            return new Formula.Literal(null, type);
        }
        if (Conversions.isSameInSpark(from, to)) {
            return new Formula.Cast(value, type);
        }
        if (SparkTypes.of(from).equals(DataTypes.StringType) && !to.equals(Untyped.DYNAMIC)) {
            Finding.Topic failures = Finding.Topic.at(
                    bench.origin(),
                    Finding.Event.FAILED_CAST,
                    bench.translator().slots().describe(value),
                    to.kind().toString());
            return bench.call(TextCast.of(from, to, failures), type, value);
        }
        return bench.call(Structures.convert(from, to), type, value);
    }

    @Override
    public Formula apply(Expression.Apply apply) {
        List<Expression.Apply> chain = Stream.<Expression>iterate(
                        apply,
                        ExpressionLowering::isConditional,
                        link -> ((Expression.Apply) link).operands().get(2))
                .map(Expression.Apply.class::cast)
                .toList();
        if (chain.size() > LONGEST_NESTED_CHAIN) {
            return flatChain(chain);
        }
        List<Formula> operands = operands(apply);
        Formula[] all = operands.toArray(Formula[]::new);
        DataType type = SparkTypes.of(apply.type());
        return switch (apply.operation()) {
            case ADD, SUBTRACT, MULTIPLY, NEGATE, DIVIDE, MODULO -> arithmetic(apply, type, all);
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                sameName(apply)
                        .of(operands.stream()
                                .map(operand -> comparable(
                                        operand, apply.operands().get(0).type()))
                                .toList());
            case AND, OR, NOT, IS_NULL, COALESCE -> sameName(apply).of(operands);
            case MATCHES ->
                apply.operands().get(1) instanceof Expression.Constant constant
                                && constant.value() instanceof String pattern
                                && AutomatonMatches.suits(pattern)
                        ? bench.call(new AutomatonMatches(pattern), type, all[0])
                        : bench.call(new RegexKernel.Matches(), type, all);
            // A `when` of several branches can hand a kernel a stale value for null, so each has one.
            case CONDITIONAL ->
                WHEN.of(
                        all[0],
                        all[1],
                        isNeverNull(apply.operands().get(0)) ? all[2] : WHEN.of(NOT.of(all[0]), all[2]));
            case LOOKUP -> bench.call(new Structures.Lookup(), type, all);
            case MAKE_TUPLE ->
                ((TupleType) apply.type()).schema().isOpen() ? array(operands, type) : STRUCT.of(operands);
            case MAKE_BAG -> bag(((BagType) apply.type()).schema(), apply.operands(), operands, type);
            case MAKE_MAP -> map((MapType) apply.type(), operands, type);
            case CONCATENATE -> SparkFunction.CONCAT.of(operands);
            case SLICE -> SparkFunction.TAIL.of(all[0], SparkFunction.ADD.of(all[1], Formula.of(1)));
            case PAD -> bench.call(new Structures.Pad(), type, all);
            case FLATTEN_DYNAMIC -> bench.call(Structures.flattenDynamic(), type, all);
        };
    }

    private static boolean isConditional(Expression expression) {
        return expression instanceof Expression.Apply apply && apply.operation() == Operation.CONDITIONAL;
    }

    /**
     * A long CASE would overflow Spark's stack as nested conditionals. Here each branch gives null to pass, or else its
     * value in a struct. A null condition ends the chain with null.
     */
    private Formula flatChain(List<Expression.Apply> chain) {
        List<Formula> branches = new ArrayList<>();
        ExpressionLowering rest = this;
        for (Expression.Apply link : chain) {
            Formula condition = link.operands().get(0).accept(rest);
            condition = hoists ? rest.hoisted(condition, DataTypes.BooleanType) : condition;
            Formula value = link.operands().get(1).accept(hoists ? rest.where(condition) : this);
            branches.add(WHEN.of(orTrue(condition), STRUCT.of(WHEN.of(condition, value))));
            rest = hoists ? rest.where(NOT.of(condition)) : this;
        }
        branches.add(STRUCT.of(chain.get(chain.size() - 1).operands().get(2).accept(rest)));
        return new Formula.StructMember(SparkFunction.COALESCE.of(branches), 0);
    }

    private static SparkFunction sameName(Expression.Apply apply) {
        return SparkFunction.valueOf(apply.operation().name());
    }

    private static boolean isNeverNull(Expression condition) {
        return condition instanceof Expression.Apply test
                && (test.operation() == Operation.IS_NULL
                        || (test.operation() == Operation.NOT
                                && isNeverNull(test.operands().get(0))));
    }

    private Formula arithmetic(Expression.Apply apply, DataType type, Formula[] operands) {
        if (!Conversions.isPrimitiveNumber(apply.type())) {
            return bench.call(new Arithmetic.Big(apply.operation()), type, operands);
        }
        if (apply.operation() == Operation.DIVIDE) {
            return bench.call(new Arithmetic.Divide(), type, operands);
        }
        return apply.operation() == Operation.MODULO
                ? bench.call(new Arithmetic.Modulo(), type, operands)
                : sameName(apply).of(operands);
    }

    /** Unlike as a key, in a comparison -0.0 is less than 0.0. */
    private Formula comparable(Formula value, Type type) {
        if (KeyForms.isFloating(type)) {
            return bench.call(
                    new Arithmetic.ToSortable(false),
                    DataTypes.LongType,
                    new Formula.Cast(value, DataTypes.DoubleType));
        }
        return KeyForms.forEquality(bench, value, type);
    }

    private static Formula array(List<Formula> elements, DataType type) {
        return elements.isEmpty() ? new Formula.Cast(ARRAY.of(), type) : ARRAY.of(elements);
    }

    /** A bag has no null members: TOBAG makes a null tuple into a tuple of null. */
    private static Formula bag(Schema schema, List<Expression> sources, List<Formula> tuples, DataType type) {
        List<Formula> rows = new ArrayList<>();
        for (Formula tuple : tuples) {
            boolean made = sources.get(rows.size()) instanceof Expression.Apply apply
                    && apply.operation() == Operation.MAKE_TUPLE;
            Formula present = made ? tuple : SparkFunction.COALESCE.of(tuple, nulls(schema));
            rows.add(schema.isOpen() ? STRUCT.of(present) : present);
        }
        return array(rows, type);
    }

    private static Formula nulls(Schema schema) {
        List<Type> types = schema.isOpen() ? schema.valueTypes() : schema.columns();
        return (schema.isOpen() ? ARRAY : STRUCT)
                .of(types.stream()
                        .map(column -> new Formula.Literal(null, SparkTypes.of(column)))
                        .toList());
    }

    private Formula map(MapType map, List<Formula> operands, DataType type) {
        Formula pairs = operands.size() == 1
                ? operands.get(0)
                : array(
                        IntStream.range(0, operands.size() / 2)
                                .mapToObj(i -> STRUCT.of(operands.subList(2 * i, 2 * i + 2)))
                                .toList(),
                        type);
        return bench.call(Structures.makeMap(SparkTypes.of(map.value())), type, pairs);
    }

    @Override
    public Formula member(Expression.Member member) {
        Formula tuple = member.tuple().accept(this);
        if (!((TupleType) member.tuple().type()).schema().isOpen()) {
            return new Formula.StructMember(tuple, member.index());
        }
        IntFunction<Formula.Slot> positions = bench.rows().positions();
        return positions != null && member.tuple() instanceof Expression.Column
                ? positions.apply(member.index())
                : SparkFunction.ELEMENT.of(tuple, Formula.of(member.index()));
    }

    @Override
    public Formula call(Expression.Call call) {
        FunctionCode code = (FunctionCode) call.implementation();
        return computed(call, code.isRepeatable(), () -> {
            Stream<Formula> arguments = call.arguments().stream().map(argument -> argument.accept(this));
            return code.lower(
                    bench.origin(),
                    (code.wantsEndOfInput() ? Stream.concat(arguments, Stream.of(bench.endOfInput())) : arguments)
                            .toList(),
                    SparkTypes.of(call.type()));
        });
    }

    /** The alias of a nested block repeats its expression at each use, where one call of the user's code serves all. */
    private Formula computed(Expression expression, boolean repeatable, Supplier<Formula> formula) {
        if (repeatable) {
            return formula.get();
        }
        Supplier<Formula.Slot> column = () -> hoisted(formula.get(), SparkTypes.of(expression.type()));
        return Expressions.callsUsers(Expressions.parts(expression))
                ? bench.once(expression, guard, column)
                : column.get();
    }

    @Override
    public Formula fold(Expression.Fold fold) {
        return computed(fold, !hoists || !isHoisted(fold), () -> {
            Formula bag = fold.bag().accept(this);
            List<Formula.Slot> members =
                    bench.translator().slots().fresh(((BagType) fold.bag().type()).schema());
            return new Formula.OverBag(
                    bench.translator().nested(fold, members, null, false), members, bag, fold.keepsNull());
        });
    }

    @Override
    public Formula scalar(Expression.Scalar scalar) {
        Lowered rows = bench.translator().lower(scalar.relation());
        return new Formula.Subquery(
                scalar.relation().origin(), rows.step(), rows.columns().get(0), scalar.advice());
    }
}

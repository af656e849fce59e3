package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.function.Builtins;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints the expressions over one row. */
final class ColumnPrinter implements Expression.Visitor<Code> {
    private final Scope scope;
    private final Casts casts;
    private final List<Code> columns;
    private final @Nullable Hoisted hoisted;

    /** Whether Pig evaluates the expression in hand; null if it always does. */
    private final @Nullable Code guard;

    /** What stays the same through the expressions of a statement, with the depth of the lambda in hand. */
    record Scope(
            Vocabulary words,
            Function<Expression.Scalar, Code> scalars,
            Set<Expression> neverNull,
            Set<Expression.BagFunction> inBatches,
            int depth) {
        Scope deeper() {
            return new Scope(words, scalars, Set.of(), Set.of(), depth + 1);
        }
    }

    ColumnPrinter(Scope scope, List<Code> columns, @Nullable Hoisted hoisted) {
        this(scope, columns, hoisted, null);
    }

    private ColumnPrinter(Scope scope, List<Code> columns, @Nullable Hoisted hoisted, @Nullable Code guard) {
        this.scope = scope;
        this.casts = scope.words.casts;
        this.columns = columns;
        this.hoisted = hoisted;
        this.guard = guard;
    }

    Code of(Expression expression) {
        return hoisted != null && hoisted.isShared(expression) ? once(expression) : expression.accept(this);
    }

    List<Code> all(List<Expression> expressions) {
        return expressions.stream().map(this::of).toList();
    }

    /** For code that is written twice. A call that is not repeatable becomes a column. */
    private Code once(Expression expression) {
        if (hoisted == null || Expressions.isRepeatable(Expressions.parts(expression))) {
            return expression.accept(this);
        }
        return hoisted.column(
                expression,
                guard,
                () -> guard == null ? expression.accept(this) : Py.when(guard, expression.accept(this)));
    }

    private ColumnPrinter where(Code condition) {
        return new ColumnPrinter(scope, columns, hoisted, guard == null ? condition : guard.op("&", condition));
    }

    @Override
    public Code column(Expression.Column column) {
        return columns.get(column.index());
    }

    @Override
    public Code constant(Expression.Constant constant) {
        return casts.constant(constant);
    }

    @Override
    public Code cast(Expression.Cast cast) {
        return casts.cast(of(cast.operand()), cast.operand().type(), cast.type());
    }

    @Override
    public Code member(Expression.Member member) {
        // A cast that only renames fields need not be made to read one.
        if (member.tuple() instanceof Expression.Cast cast
                && cast.operand().type() instanceof TupleType from
                && Conversions.isIdentity(from, cast.type())) {
            Expression field = Rows.member(cast.operand(), member.index());
            return casts.cast(of(field), field.type(), member.type());
        }
        Schema schema = ((TupleType) member.tuple().type()).schema();
        Code tuple = of(member.tuple());
        return schema.isOpen()
                ? Py.spark("get", tuple, Literals.of(member.index()))
                : Py.member(tuple, NamedTypes.names(schema).get(member.index()));
    }

    @Override
    public Code scalar(Expression.Scalar scalar) {
        return scope.scalars.apply(scalar);
    }

    @Override
    public Code fold(Expression.Fold fold) {
        return new BagPrinter(scope, this).of(fold);
    }

    @Override
    public Code call(Expression.Call call) {
        if (call.implementation() instanceof WrittenCall written) {
            List<Code> arguments = all(call.arguments());
            return PlainCalls.of(written, arguments).orElseGet(() -> call(written, arguments, List.of()));
        }
        if (!call.name().equals("IsEmpty")) {
            return PlainCalls.internal(call, all(call.arguments()));
        }
        Expression size =
                ((Expression.Apply) call.arguments().get(0)).operands().get(0);
        return isNeverNull(size) ? of(size).op("==", Literals.of(0)) : Py.pig("is_empty", of(size));
    }

    Code call(WrittenCall call, List<Code> arguments, List<Code> options) {
        if (call.wantsEndOfInput()) {
            throw Converter.refusal(call.function().span(), "a function that asks to be told of its last row");
        }
        List<Code> all = new ArrayList<>(Py.forHelper(arguments));
        Code function = scope.words.function(call);
        if (!arguments.isEmpty()
                && (call.isUsers()
                        || !Builtins.usualTypes(call.function().name(), arguments.size())
                                .equals(Optional.of(call.arguments().columns())))) {
            all.add(Code.keyword("types", scope.words.schema(call.arguments())));
        }
        all.addAll(options);
        return function.call(all);
    }

    @Override
    public Code apply(Expression.Apply apply) {
        List<Expression> operands = apply.operands();
        Type type = apply.type();
        return switch (apply.operation()) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> operators().arithmetic(apply);
            case NEGATE -> operators().negation(apply);
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                operators().comparison(apply);
            case AND, OR ->
                lazily(
                        apply,
                        first -> Py.spark(
                                "coalesce",
                                apply.operation() == Operation.AND ? first : first.prefixed("~"),
                                Py.lit(Literals.of(true))),
                        (first, second) -> first.op(OperatorPrinter.operator(apply), second));
            case NOT ->
                operands.get(0) instanceof Expression.Apply test && test.operation() == Operation.IS_NULL
                        ? of(test.operands().get(0)).method("isNotNull")
                        : of(operands.get(0)).prefixed("~");
            case IS_NULL -> of(operands.get(0)).method("isNull");
            case MATCHES -> operators().matches(operands.get(0), operands.get(1));
            case CONDITIONAL -> conditional(apply);
            case COALESCE -> Py.spark("coalesce", all(operands));
            case LOOKUP ->
                helper(
                        "look_up",
                        type,
                        of(operands.get(0)),
                        ((Expression.Constant) operands.get(1)).value() instanceof String key
                                ? scope.words.symbols.text(key)
                                : Literals.NONE);
            case MAKE_TUPLE ->
                ((TupleType) type).schema().isOpen()
                        ? array(all(operands), type)
                        : Py.struct(all(operands), NamedTypes.names(((TupleType) type).schema()));
            case MAKE_BAG ->
                array(
                        operands.stream()
                                .map(tuple -> bagMember(((BagType) type).schema(), tuple))
                                .toList(),
                        type);
            case MAKE_MAP ->
                helper(
                        "to_map",
                        ((MapType) type).value(),
                        operands.size() == 1 ? of(operands.get(0)) : pairs(all(operands), type));
            case CONCATENATE -> Py.spark("concat", all(operands));
            // Spark adds the length to the start as ints.
            case SLICE ->
                Py.spark(
                        "slice",
                        of(operands.get(0)),
                        Literals.of(position(operands.get(1)) + 1),
                        Literals.of(Integer.MAX_VALUE / 2));
            case PAD -> helper("pad", ((TupleType) type).schema().typeAt(0), of(operands.get(0)), of(operands.get(1)));
            case FLATTEN_DYNAMIC ->
                Py.pig(
                        "as_bag",
                        of(operands.get(0)),
                        casts.type(((BagType) type).schema().typeAt(0)));
        };
    }

    private OperatorPrinter operators() {
        return new OperatorPrinter(scope.words, this);
    }

    private static int position(Expression constant) {
        return (Integer) requireNonNull(((Expression.Constant) constant).value());
    }

    /** A helper whose last argument is a type, which is a loader's bytes unless it is given. */
    private Code helper(String name, Type type, Code... arguments) {
        return Py.pig(
                name,
                Stream.concat(
                                Stream.of(arguments),
                                type.equals(Untyped.TEXT) ? Stream.empty() : Stream.of(casts.type(type)))
                        .toList());
    }

    /** A column that is hoisted out of the second operand is computed only where the first lets Pig go on. */
    Code lazily(Expression.Apply apply, UnaryOperator<Code> goesOn, BinaryOperator<Code> combine) {
        Expression second = apply.operands().get(1);
        if (hoisted == null || !hoisted.reaches(second)) {
            return combine.apply(of(apply.operands().get(0)), of(second));
        }
        Code first = once(apply.operands().get(0));
        return combine.apply(first, where(goesOn.apply(first)).of(second));
    }

    private Code conditional(Expression.Apply first) {
        List<Code> parts = new ArrayList<>();
        ColumnPrinter rest = this;
        Expression link = first;
        boolean mayBeNull = false;
        while (link instanceof Expression.Apply choice
                && choice.operation() == Operation.CONDITIONAL
                && (parts.isEmpty() || hoisted == null || !hoisted.isShared(link))) {
            Code condition = rest.once(choice.operands().get(0));
            mayBeNull |= !isNeverNull(choice.operands().get(0));
            parts.addAll(List.of(
                    condition, rest.where(condition).of(choice.operands().get(1))));
            link = choice.operands().get(2);
            rest = hoisted != null && hoisted.reaches(link) ? rest.where(condition.prefixed("~")) : rest;
        }
        if (parts.size() == 2 && link instanceof Expression.Constant constant && constant.value() == null) {
            return Py.when(parts.get(0), parts.get(1));
        }
        parts.add(rest.of(link));
        return mayBeNull || parts.size() > 3
                ? Py.pig("if_else", parts)
                : Py.when(parts.get(0), parts.get(1)).method("otherwise", Py.bare(parts.get(2)));
    }

    boolean isNeverNull(Expression expression) {
        if (expression instanceof Expression.Apply apply) {
            return apply.operation() == Operation.IS_NULL
                    || apply.operation() == Operation.MAKE_TUPLE
                    || apply.operation() == Operation.MAKE_BAG
                    || (apply.operation() == Operation.NOT
                            && isNeverNull(apply.operands().get(0)));
        }
        return scope.neverNull.contains(expression)
                || (expression instanceof Expression.Call call
                        && call.name().equals("IsEmpty")
                        && !(call.implementation() instanceof WrittenCall))
                || (expression instanceof Expression.Fold fold
                        && (fold.reduction() == Reduction.COLLECT || fold.reduction() == Reduction.COUNT_ROWS)
                        && (!fold.keepsNull() || isNeverNull(fold.bag())));
    }

    private static Code array(List<Code> elements, Type type) {
        return elements.isEmpty() ? Casts.as(Py.spark("array"), type) : Py.spark("array", elements);
    }

    /** A bag has no null members: TOBAG makes a null tuple into a tuple of null. */
    private Code bagMember(Schema schema, Expression tuple) {
        List<Expression> nulls = (schema.isOpen() ? schema.valueTypes() : schema.columns())
                .stream().map(Expression::nullOf).toList();
        Code present = isNeverNull(tuple)
                ? of(tuple)
                : Py.spark(
                        "coalesce",
                        of(tuple),
                        of(new Expression.Apply(Operation.MAKE_TUPLE, nulls, new TupleType(schema))));
        return schema.isOpen() ? Py.struct(List.of(present), NamedTypes.names(schema)) : present;
    }

    private static Code pairs(List<Code> keysAndValues, Type map) {
        return array(
                IntStream.range(0, keysAndValues.size() / 2)
                        .mapToObj(i -> Py.struct(keysAndValues.subList(2 * i, 2 * i + 2), List.of("key", "value")))
                        .toList(),
                map);
    }
}

package io.pigonspark.submit.runtime;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.TypeText;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.function.Builtins;
import io.pigonspark.spark.lowering.BagCode;
import io.pigonspark.spark.run.ColumnMaker;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.spark.value.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/** The helpers of a converted script that make a column of others. Types come in the text of {@link TypeText}. */
public final class ColumnHelpers {
    /** The name of an argument that stands for all its values, as {@code *} does without a schema. */
    public static final String SPREAD = "*";

    private final ScriptRuntime runtime;
    private final ColumnMaker columns;
    private final TypeText types;

    ColumnHelpers(ScriptRuntime runtime, ColumnMaker columns, TypeText types) {
        this.runtime = runtime;
        this.columns = columns;
        this.types = types;
    }

    public Column cast(Column value, String from, String to) {
        Type type = types.type(from);
        return of(new Expression.Column(0, type).castTo(types.type(to)), List.of(value), List.of(type));
    }

    /** One of Pig's operators, by the name of its {@link Operation}. */
    public Column apply(String operation, List<Column> operands, String operandTypes, String result) {
        Schema schema = types.schema(operandTypes);
        List<Column> typed = IntStream.range(0, operands.size())
                .mapToObj(i -> typed(operands.get(i), schema.typeAt(i)))
                .toList();
        return of(
                new Expression.Apply(Operation.valueOf(operation), Rows.columns(schema), types.type(result)),
                typed,
                schema.columns());
    }

    public Column matches(Column text, String pattern) {
        return of(
                Expression.apply(
                        Operation.MATCHES,
                        ScalarType.BOOLEAN,
                        new Expression.Column(0, ScalarType.CHARARRAY),
                        new Expression.Constant(pattern, ScalarType.CHARARRAY)),
                List.of(text),
                List.of(ScalarType.CHARARRAY));
    }

    public Column lookUp(Column map, Column key, String valueType) {
        return apply(Operation.LOOKUP.name(), List.of(map, key), "map[" + valueType + "], chararray", valueType);
    }

    /**
     * Calls a built-in or a function of the user's.
     *
     * @param function its name, and then its constructor's arguments
     * @param arguments each a column or a constant
     * @param argumentTypes if empty, those of the built-in's first form with so many arguments
     * @param feeding how a bag is fed to it: "whole", "batches" or "stages"
     */
    public Column call(List<String> function, List<@Nullable Object> arguments, String argumentTypes, String feeding) {
        FunctionSpec spec = runtime.spec(function);
        Schema schema = argumentTypes.isEmpty()
                ? Schema.ofTypes(
                        Builtins.usualTypes(spec.name(), arguments.size()).orElse(List.of()))
                : types.schema(argumentTypes);
        if (schema.fields().size() != arguments.size()) {
            throw new IllegalArgumentException(
                    "give the type of each argument of " + spec.name() + ", as in types=\"name: chararray, int\"");
        }
        List<Column> given = new ArrayList<>();
        List<Type> givenTypes = new ArrayList<>();
        List<Named> named = new ArrayList<>();
        for (Field field : schema.fields()) {
            Object argument = arguments.get(named.size());
            Expression value = argument instanceof Column
                    ? new Expression.Column(given.size(), field.type())
                    : constant(argument, field.type());
            if (argument instanceof Column column) {
                given.add(typed(column, field.type()));
                givenTypes.add(field.type());
            }
            named.add(SPREAD.equals(field.name()) ? new Named(value, null, true) : new Named(value, field.name()));
        }
        Expression call = runtime.catalog()
                .function(spec)
                .bind(runtime.origin(), spec.span(), named)
                .value();
        types.note(call.type());
        return of(Expressions.replace(call, part -> fed(part, feeding)), given, givenTypes);
    }

    /** The keys are positions, or -1 for the whole tuple. A limit below 0 is none. */
    public Column sortBag(Column bag, String type, List<Integer> keys, List<Boolean> ascending, long limit) {
        return overBag(bag, type, rows -> {
            Relation sorted = new Relation.Order(
                    rows.origin(),
                    rows,
                    IntStream.range(0, keys.size())
                            .mapToObj(i -> new Relation.SortKey(
                                    keys.get(i) < 0
                                            ? Rows.whole(rows.schema())
                                            : Rows.field(rows.schema(), keys.get(i)),
                                    ascending.get(i)))
                            .toList());
            return limit < 0
                    ? sorted
                    : new Relation.Limit(rows.origin(), sorted, new Expression.Constant(limit, ScalarType.LONG));
        });
    }

    public List<String> fieldNames(String bagType) {
        return NamedTypes.names(((BagType) types.type(bagType)).schema());
    }

    public Column distinctBag(Column bag, String type) {
        return overBag(bag, type, rows -> new Relation.Distinct(rows.origin(), rows));
    }

    public Column key(Column value, String type) {
        return columns.key(runtime.origin(), value, types.type(type));
    }

    public Column hasNullMember(Column value, String type) {
        return columns.hasNullMember(runtime.origin(), cast(value, type, types.of(Untyped.DYNAMIC)));
    }

    public Column sortable(Column number, boolean nanIsLeast) {
        return columns.sortable(runtime.origin(), number, nanIsLeast);
    }

    public Column fromSortable(Column bits) {
        return columns.fromSortable(runtime.origin(), bits);
    }

    public Column strictDouble(Column text) {
        return columns.strictDouble(runtime.origin(), "this function", text);
    }

    private Column overBag(Column bag, String type, UnaryOperator<Relation> operators) {
        Type held = types.type(type);
        return of(
                Bags.collect(
                        operators.apply(new Relation.Members(runtime.origin(), new Expression.Column(0, held))), true),
                List.of(bag),
                List.of(held));
    }

    private static Optional<Expression> fed(Expression part, String feeding) {
        if (!(part instanceof Expression.Fold fold && fold.function() instanceof BagCode code)
                || feeding.equals("whole")) {
            return Optional.empty();
        }
        Expression.BagFunction function =
                feeding.equals("stages") ? code.stages().orElseThrow().whole() : code.inBatches();
        return Optional.of(new Expression.Fold(fold.rows(), Reduction.CALL, function, fold.keepsNull(), fold.type()));
    }

    /** Python has one kind of whole number and one of fraction. */
    private static Expression constant(@Nullable Object value, Type type) {
        Object typed = !(value instanceof Number number)
                ? value
                : switch (type.kind()) {
                    case INT -> number.intValue();
                    case LONG -> number.longValue();
                    case FLOAT -> number.floatValue();
                    case DOUBLE -> (Object) number.doubleValue();
                    default -> throw new IllegalArgumentException(value + " is no " + type.kind());
                };
        return new Expression.Constant(typed, type);
    }

    private static Column typed(Column value, Type type) {
        return type.actual().kind().isComplex() ? value : value.cast(SparkTypes.of(type));
    }

    private Column of(Expression expression, List<Column> arguments, List<Type> argumentTypes) {
        return columns.of(runtime.origin(), expression, arguments, argumentTypes);
    }
}

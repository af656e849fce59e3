package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans CUBE and ROLLUP: each row is repeated with some of its dimensions rolled up, and then grouped. */
public final class Cubes {
    private static final int MOST_CUBED = 12;
    private static final Expression UNKNOWN = new Expression.Constant("unknown", ScalarType.CHARARRAY);

    private Cubes() {}

    /** The bag of a row's combinations, with {@code marker} for a dimension that is rolled up. */
    public static Expression combinations(Span span, List<Named> dimensions, boolean rollup, @Nullable String marker) {
        int count = dimensions.size();
        if (dimensions.stream()
                .anyMatch(dimension ->
                        dimension.spread() || dimension.type().kind().isComplex())) {
            throw new ScriptError(ErrorCode.TYPE, span, "each dimension must be one field of a simple type");
        }
        if (!rollup && count > MOST_CUBED) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    span,
                    "a CUBE has at most " + MOST_CUBED + " dimensions, for each one doubles the rows");
        }
        // Pig turns a null into the chararray 'unknown', whatever the field's type.
        List<Field> fields = dimensions.stream()
                .map(dimension -> new Field(
                        dimension.name(),
                        dimension.type().actual() == ScalarType.CHARARRAY
                                ? dimension.type()
                                : new Loose(Loose.settled(dimension.type()))))
                .toList();
        Schema schema = Schema.of(fields);
        List<Expression> tuples = new ArrayList<>();
        for (int combination = 0; combination < (rollup ? count + 1 : 1 << count); combination++) {
            List<Expression> values = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                Type type = fields.get(i).type();
                boolean rolledUp = rollup ? i >= count - combination : (combination >> (count - 1 - i) & 1) == 1;
                values.add(
                        rolledUp
                                ? new Expression.Constant(marker, ScalarType.CHARARRAY).castTo(type)
                                : Expression.apply(
                                        Operation.COALESCE,
                                        type,
                                        dimensions.get(i).value().castTo(type),
                                        UNKNOWN.castTo(type)));
            }
            tuples.add(Rows.tuple(schema, values));
        }
        return new Expression.Apply(Operation.MAKE_BAG, tuples, new BagType(schema));
    }

    static Relation analyze(OperatorAnalyzer analyzer, Origin origin, Operator.Cube cube) {
        Relation input = analyzer.input(cube.input());
        Schema row = input.schema();
        List<Named> dimensions = new ArrayList<>();
        List<Generator.Item> items = new ArrayList<>();
        for (Operator.Dimensions clause : cube.dimensions()) {
            List<Named> named = analyzer.over(input).expanded(clause.terms());
            dimensions.addAll(named);
            items.add(new Generator.Item(
                    cube.span(),
                    new Named(combinations(cube.span(), named, clause.rollup(), null), "cube" + items.size()),
                    true,
                    List.of()));
        }
        if (dimensions.stream().map(Named::value).distinct().count() < dimensions.size()) {
            throw new ScriptError(ErrorCode.SCHEMA, cube.span(), "a field can be only one dimension");
        }
        List<Named> columns = new ArrayList<>(dimensions);
        for (int i = 0; i < row.fields().size(); i++) {
            Named field = Fields.at(row, i);
            if (dimensions.stream().noneMatch(dimension -> dimension.value().equals(field.value()))) {
                columns.add(field);
                items.add(new Generator.Item(cube.span(), field, false, List.of()));
            }
        }
        Origin bag = new Origin("cube", origin.span());
        Relation repeated = Generator.generate(bag, input, items);
        Schema schema = Schema.of(IntStream.range(0, columns.size())
                .mapToObj(i -> new Field(
                        columns.get(i).name(),
                        repeated.schema().typeAt(i),
                        columns.get(i).presumed()))
                .toList());
        Relation renamed = new Relation.Project(bag, repeated, Rows.columns(schema), schema);
        List<Expression> keys = Rows.columns(schema).subList(0, dimensions.size());
        return GroupAnalyzer.group(
                origin,
                new Keys.Resolved(
                        List.of(new Relation.Keyed(renamed, keys)),
                        schema.fields().subList(0, keys.size())));
    }
}

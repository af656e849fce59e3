package io.pigonspark.planner.analysis;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Untyped;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The aliases inside a FOREACH's braces. Each stands for an expression over the row, which its uses repeat. */
final class NestedBlock {
    private final Environment environment;
    private final Origin origin;
    private final Map<String, Named> aliases = new LinkedHashMap<>();
    private final ExpressionAnalyzer expressions;

    NestedBlock(Environment environment, Origin origin, Schema row) {
        this.environment = environment;
        this.origin = origin;
        this.expressions = new ExpressionAnalyzer(environment, origin, row, aliases);
    }

    ExpressionAnalyzer expressions() {
        return expressions;
    }

    Map<String, Named> aliases() {
        return aliases;
    }

    void assign(Operator.Nested statement) {
        if (!(statement.operator() instanceof Operator.Value value)) {
            Relation rows = statement.operator().accept(new OperatorAnalyzer(environment, origin, this));
            aliases.put(statement.alias(), collected(rows, statement.alias()));
            return;
        }
        Named named = expressions.named(value.term());
        boolean projectsBag = value.term() instanceof Term.Dereference && named.value() instanceof Expression.Fold;
        aliases.put(
                statement.alias(),
                projectsBag ? collected(Bags.rows(origin, named.value()), statement.alias()) : named);
    }

    /** Its tuples keep the name of those in the bag that they came from. */
    private static Named collected(Relation rows, String alias) {

        return new Named(
                new Expression.Fold(rows, Reduction.COLLECT, false, new BagType(rows.schema(), tupleName(rows), true)),
                alias);
    }

    private static @Nullable String tupleName(Relation rows) {
        return ((BagType) Bags.collect(rows, false).bag().type()).tupleName();
    }

    /** The input of a nested operator. Pig takes any other value as a bag of one row. */
    Named bag(Operator.Value input) {
        Named named = expressions.named(input.term());
        Expression value = named.value();
        if (value.type() instanceof Untyped untyped
                && (untyped.actual() instanceof BagType || untyped.actual().equals(Untyped.DYNAMIC))) {
            value = value.castTo(Declarations.implied(Kind.BAG, untyped));
        }
        if (!(value.type() instanceof BagType)) {
            value = Expression.apply(
                    Operation.MAKE_BAG,
                    new BagType(Schema.of(List.of(named.field()))),
                    Constructors.tuple(List.of(named)));
        }
        return new Named(value, named.name());
    }

    /** A nested operator sees only its bag's fields, and the aliases that need nothing of the outer row. */
    Map<String, Named> visibleIn(Schema bag) {
        Map<String, Named> visible = new HashMap<>(aliases);
        visible.entrySet()
                .removeIf(alias -> !bag.find(alias.getKey()).isEmpty()
                        || Expressions.readsRow(alias.getValue().value()));
        return visible;
    }

    /** A nested CROSS flattens all its bags in one row. Its tuples are named as those of the last. */
    Relation cross(Operator.Cross cross) {
        List<Named> bags = cross.inputs().stream()
                .map(input -> bag((Operator.Value) input))
                .toList();
        Expression row = Rows.tupleOf(bags.stream()
                .<Expression>map(bag -> Bags.collect(Bags.rows(origin, bag.value()), false))
                .toList());
        Schema schema = ((TupleType) row.type()).schema();
        List<Generator.Item> items = IntStream.range(0, bags.size())
                .mapToObj(i -> new Generator.Item(
                        cross.span(),
                        new Named(Rows.field(schema, i), bags.get(i).name()),
                        true,
                        List.of()))
                .toList();
        BagType oneRow = new BagType(
                schema, tupleName(Bags.rows(origin, bags.get(bags.size() - 1).value())), true);
        return Generator.generate(
                origin, new Relation.Members(origin, Expression.apply(Operation.MAKE_BAG, oneRow, row)), items);
    }
}

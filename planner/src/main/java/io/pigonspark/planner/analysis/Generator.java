package io.pigonspark.planner.analysis;

import static java.util.Objects.requireNonNullElseGet;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.parser.syntax.TypeSyntax;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a GENERATE: its values, then one explosion for each flattened bag, then the row that they make. */
final class Generator {
    private Generator() {}

    /**
     * A value to generate, with its FLATTEN and its AS clause.
     *
     * @param nullFirst whether it is {@code (c ? null : x)}. Pig lays out the row before it has typed that null, so it
     *     checks no names for it, and flattens a null into one field however many are declared.
     */
    record Item(Span span, Named value, boolean flatten, List<TypeSyntax.Member> declared, boolean nullFirst) {
        Item(Span span, Named value, boolean flatten, List<TypeSyntax.Member> declared) {
            this(span, value, flatten, declared, false);
        }
    }

    static List<Item> items(ExpressionAnalyzer expressions, List<Operator.Item> written) {
        List<Item> items = new ArrayList<>();
        for (Operator.Item item : written) {
            List<Named> values = expressions.expanded(List.of(item.term()));
            if (values.size() == 1) {
                items.add(new Item(
                        item.span(),
                        values.get(0),
                        item.flatten() || values.get(0).spread(),
                        item.schema(),
                        item.term() instanceof Term.Conditional choice
                                && choice.whenTrue() instanceof Term.Literal first
                                && first.value() == null));
                continue;
            }
            if (!item.schema().isEmpty()) {
                Declarations.fields(
                        item.schema(),
                        Schema.of(values.stream().map(Named::field).toList()));
            }
            for (int i = 0; i < values.size(); i++) {
                items.add(new Item(
                        item.span(),
                        values.get(i),
                        false,
                        item.schema().isEmpty()
                                ? List.of()
                                : List.of(item.schema().get(i))));
            }
        }
        return items;
    }

    static Relation generate(Origin origin, Relation input, List<Item> items) {
        boolean casts = items.stream().anyMatch(item -> AsClauses.needsCast(item.declared, undeclared(item)));
        return generate(origin, input, items, casts ? AsClauses.SOME_CAST : AsClauses.NONE_CAST);
    }

    static Relation generate(Origin origin, Relation input, List<Item> items, AsClauses clauses) {
        List<Expression> values = items.stream().map(Generator::prepared).toList();
        Relation rows = input;
        List<Expression> columns = values;
        if (items.stream().anyMatch(item -> item.flatten && !item.value.spread())) {
            rows = Rows.project(origin, input, Rows.tupleOf(values));
            for (int i = 0; i < items.size(); i++) {
                rows = items.get(i).flatten && values.get(i).type() instanceof BagType
                        ? new Relation.Explode(origin, rows, i)
                        : rows;
            }
            columns = Rows.columns(rows.schema());
        }
        RowBuilder row = new RowBuilder(clauses == AsClauses.SOME_CAST);
        Set<String> names = new HashSet<>();
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            Expression value = columns.get(i);
            List<Field> fields = fields(item, clauses);
            if (item.flatten && values.get(i).type() instanceof BagType bag) {
                row.addAll(Rows.tuple(bag.schema(), Rows.columnsOf(value)), fields);
            } else if (item.flatten && value.type() instanceof TupleType) {
                row.addAll(value, fields);
            } else {
                row.add(value, fields.get(0));
            }
            if (!item.nullFirst || !item.declared.isEmpty()) {
                checkNames(item, fields, names);
            } else if (item.flatten && fields.size() > 1) {
                row.oneFieldWhereNull(value, fields.size());
            }
        }
        return Rows.project(origin, rows, row.tuple());
    }

    /** What FLATTEN opens is a bag or a tuple. It goes by the type that a value really has, whatever is declared. */
    private static Expression prepared(Item item) {
        Expression value = item.value.value();
        if (!item.flatten) {
            return value;
        }
        if (value.type() instanceof MapType map) {
            return value.castTo(map.entries());
        }
        Expression actual =
                value instanceof Expression.Cast cast && cast.operand().type().equals(new Loose(value.type()))
                        ? cast.operand()
                        : value;
        if (actual.type().actual().equals(Untyped.DYNAMIC)
                || (value.type() instanceof Untyped
                        && value.type().actual().kind().isComplex())) {
            Untyped element = actual.type() instanceof Untyped.Foreign foreign ? foreign : Untyped.DYNAMIC;
            return Expression.apply(
                    Operation.FLATTEN_DYNAMIC, new BagType(Schema.open(element)), actual.castTo(Untyped.DYNAMIC));
        }
        return value;
    }

    /** The fields that an item declares, or none if Pig does not know them. */
    private static List<Field> fields(Item item, AsClauses clauses) {
        if (!item.declared.isEmpty()) {
            return clauses.fields(item.declared, undeclared(item));
        }
        Schema inner = flattened(item);
        if (inner == null) {
            return List.of(item.value.field());
        }
        if (item.value.type().kind() == Kind.BYTEARRAY) {
            return List.of(new Field(item.value.name(), inner.typeAt(0)));
        }
        if (isUntypedMap(item)) {
            return List.of();
        }
        return inner.fields().stream()
                .map(field -> field.prefixed(item.value.name()))
                .toList();
    }

    private static Schema undeclared(Item item) {
        return requireNonNullElseGet(flattened(item), () -> Schema.of(List.of(item.value.field())));
    }

    private static boolean isUntypedMap(Item item) {
        return item.value.type() instanceof MapType map && map.value() instanceof Untyped;
    }

    private static @Nullable Schema flattened(Item item) {
        if (!item.flatten) {
            return null;
        }
        Type declared = item.value.type();
        // Pig takes the fields from the declaration, even where only run time tells what is flattened.
        Type prepared = declared instanceof MapType || Loose.settled(declared) instanceof Untyped
                ? prepared(item).type()
                : Loose.settled(declared);
        Schema inner = prepared instanceof BagType bag
                ? bag.schema()
                : prepared instanceof TupleType tuple ? tuple.schema() : null;
        // Pig knows no schema for the entries of an untyped map, not even that the keys are text.
        return isUntypedMap(item) && inner != null
                ? Schema.ofTypes(List.of(new Untyped.Known(ScalarType.CHARARRAY), inner.typeAt(1)))
                : inner;
    }

    private static void checkNames(Item item, List<Field> fields, Set<String> names) {
        for (Field field : fields) {
            if (field.name() != null && !names.add(field.name())) {
                throw new ScriptError(
                        ErrorCode.SCHEMA,
                        item.span,
                        "two fields are named `" + field.name() + "`",
                        "rename one with AS");
            }
        }
    }
}

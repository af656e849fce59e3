package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Layout;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Prints the nested operators and the reduction of a bag that is an array. */
final class BagPrinter {
    private final ColumnPrinter.Scope scope;
    private final ColumnPrinter outer;
    private final Casts casts;

    BagPrinter(ColumnPrinter.Scope scope, ColumnPrinter outer) {
        this.scope = scope;
        this.outer = outer;
        this.casts = scope.words().casts;
    }

    Code of(Expression.Fold fold) {
        Code given = outer.of(fold.bag());
        Code bag = fold.keepsNull() || outer.isNeverNull(fold.bag()) ? given : Py.orEmpty(given);
        Code rows = rows(fold.rows(), bag);
        Schema schema = fold.rows().schema();
        return switch (fold.reduction()) {
            case COLLECT -> casts.cast(rows, new BagType(schema), fold.type());
            case CALL -> call((WrittenBagCall) requireNonNull(fold.function()), rows);
            case COUNT_ROWS -> Casts.as(Py.spark("array_size", rows), ScalarType.LONG);
            case COUNT -> aggregate("COUNT", rows, schema);
            case SUM -> aggregate("SUM", rows, schema);
            case AVERAGE -> aggregate("AVG", rows, schema);
            case MINIMUM -> aggregate("MIN", rows, schema);
            case MAXIMUM -> aggregate("MAX", rows, schema);
        };
    }

    private Code aggregate(String name, Code rows, Schema schema) {
        return Py.pig(name, rows, Code.keyword("types", casts.type(new BagType(schema))));
    }

    private Code call(WrittenBagCall function, Code rows) {
        List<Code> arguments = function.arguments().stream()
                .map(argument -> !(argument instanceof Expression.Constant constant)
                        ? rows
                        : constant.value() instanceof String text
                                ? Py.pig("constant", scope.words().symbols.text(text))
                                : constant.value() == null
                                        ? Literals.NONE
                                        : constant.value() instanceof Float number
                                                ? Literals.of(number)
                                                : casts.widened(constant).orElseGet(() -> outer.of(constant)))
                .toList();
        boolean whole = !function.inStages() && !scope.inBatches().contains(function);
        return outer.call(
                function.call(),
                arguments,
                whole
                        ? List.of()
                        : List.of(Code.keyword("feeding", Literals.of(function.inStages() ? "stages" : "batches"))));
    }

    private Code rows(Relation node, Code bag) {
        if (node instanceof Relation.Members) {
            return bag;
        }
        Relation input = node.inputs().get(0);
        if (node instanceof Relation.Limit limit
                && input instanceof Relation.Order order
                && constant(limit).isPresent()) {
            return sorted(order, rows(order.input(), bag), constant(limit));
        }
        Code rows = rows(input, bag);
        List<String> names = NamedTypes.names(node.schema());
        if (node instanceof Relation.Project project) {
            return project.columns().equals(Rows.columns(input.schema()))
                            && names.equals(NamedTypes.names(input.schema()))
                    ? rows
                    : Py.spark(
                            "transform",
                            rows,
                            lambda(scope, Py.struct(over(input).all(project.columns()), names)));
        }
        if (node instanceof Relation.Filter filter) {
            return Py.spark("filter", rows, lambda(scope, over(input).of(filter.condition())));
        }
        if (node instanceof Relation.Limit limit) {
            Code count = constant(limit)
                    .orElseGet(() -> Py.spark(
                                    "least", outer.of(limit.count()), Py.lit(Literals.of(Integer.MAX_VALUE / 2)))
                            .method("cast", Literals.of("int")));
            return Py.spark("slice", rows, Literals.of(1), count);
        }
        if (node instanceof Relation.Explode explode) {
            return exploded(explode, rows);
        }
        return node instanceof Relation.Order order
                ? sorted(order, rows, Optional.empty())
                : Py.pig("distinct_bag", rows, casts.type(new BagType(input.schema())));
    }

    private Optional<Code> constant(Relation.Limit limit) {
        return casts.widened(limit.count())
                .map(Py::bare)
                .filter(count -> !Layout.flat(count).matches("\\d{10,}|-.*"));
    }

    private Code sorted(Relation.Order order, Code rows, Optional<Code> limit) {
        List<Code> arguments = new ArrayList<>(List.of(rows, casts.type(new BagType(order.schema()))));
        arguments.add(Code.keyword(
                "by",
                Code.list(order.keys().stream()
                        .map(key -> sortKey(order, key.value()))
                        .toList())));
        if (!order.keys().stream().allMatch(Relation.SortKey::ascending)) {
            arguments.add(Code.keyword(
                    "ascending",
                    Code.list(order.keys().stream()
                            .map(key -> Literals.of(key.ascending()))
                            .toList())));
        }
        limit.ifPresent(count -> arguments.add(Code.keyword("limit", count)));
        return Py.pig("sort_bag", arguments);
    }

    private static Code sortKey(Relation.Order order, Expression key) {
        if (key instanceof Expression.Column column) {
            return Literals.of(
                    order.schema().isOpen()
                            ? "*"
                            : NamedTypes.names(order.schema()).get(column.index()));
        }
        if (key instanceof Expression.Member field && order.schema().isOpen()) {
            return Literals.of(field.index());
        }
        throw Converter.refusal(order.origin().span(), "a nested ORDER by anything but fields");
    }

    private Code exploded(Relation.Explode explode, Code rows) {
        List<Code> fields = new ArrayList<>(fields(explode.input().schema()));
        Code bag = fields.get(explode.column());
        fields.set(
                explode.column(),
                casts.cast(
                        row(scope.deeper()), member(explode), explode.schema().typeAt(explode.column())));
        Code each = Py.spark(
                "transform",
                Py.pig("or_one_null", bag),
                lambda(scope.deeper(), Py.struct(fields, NamedTypes.names(explode.schema()))));
        return Py.spark("flatten", Py.spark("transform", rows, lambda(scope, each)));
    }

    /** A member of the bag that is flattened, as a tuple of its columns. */
    static Type member(Relation.Explode explode) {
        Schema members = ((BagType) explode.input().schema().columns().get(explode.column())).schema();
        List<String> names = NamedTypes.names(members);
        return new TupleType(Schema.of(IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), members.columns().get(i)))
                .toList()));
    }

    private ColumnPrinter over(Relation input) {
        return new ColumnPrinter(scope.deeper(), fields(input.schema()), null);
    }

    private List<Code> fields(Schema schema) {
        return NamedTypes.names(schema).stream()
                .map(name -> Py.member(row(scope), name))
                .toList();
    }

    private static Code row(ColumnPrinter.Scope scope) {
        return new Code.Atom(scope.depth() == 0 ? "row" : "row" + (scope.depth() + 1));
    }

    private static Code lambda(ColumnPrinter.Scope scope, Code body) {
        return new Code.Prefixed("lambda " + Layout.flat(row(scope)) + ": ", body);
    }
}

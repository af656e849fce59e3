package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Resolves and types the expressions of one operator, over the rows of its input. */
final class ExpressionAnalyzer implements Term.Visitor<Named> {
    private final Environment environment;
    private final Origin origin;
    private final Schema row;
    private final Map<String, Named> locals;

    ExpressionAnalyzer(Environment environment, Origin origin, Schema row, Map<String, Named> locals) {
        this.environment = environment;
        this.origin = origin;
        this.row = row;
        this.locals = locals;
    }

    Named named(Term term) {
        return term.accept(this);
    }

    Expression value(Term term) {
        return named(term).settled();
    }

    Expression condition(Term term) {
        return Operators.condition(term.span(), value(term));
    }

    /** The terms, with each range replaced by its fields. */
    List<Named> expanded(List<Term> terms) {
        return terms.stream()
                .flatMap(term -> term instanceof Term.Range range ? expand(range).stream() : Stream.of(named(term)))
                .toList();
    }

    private List<Named> expand(Term.Range range) {
        int from = range.from() == null ? 0 : Fields.position(row, range.from());
        if (row.isOpen() && range.to() == null) {
            Expression whole = Rows.whole(row);
            Expression start = new Expression.Constant(from, ScalarType.INT);
            return List.of(new Named(
                    from == 0 ? whole : Expression.apply(Operation.SLICE, whole.type(), whole, start), null, true));
        }
        int to = range.to() == null ? row.fields().size() - 1 : Fields.position(row, range.to());
        if (from > to) {
            throw new ScriptError(ErrorCode.SCHEMA, range.span(), "this range ends before it begins");
        }
        return IntStream.rangeClosed(from, to)
                .mapToObj(index -> Fields.at(row, index))
                .toList();
    }

    @Override
    public Named range(Term.Range range) {
        throw new IllegalStateException("the grammar has ranges only in lists");
    }

    @Override
    public Named literal(Term.Literal literal) {
        Object value = literal.value();
        Type type = value == null
                ? Untyped.NULL
                : switch (value.getClass().getSimpleName()) {
                    case "Integer" -> ScalarType.INT;
                    case "String" -> ScalarType.CHARARRAY;
                    default ->
                        ScalarType.valueOf(value.getClass().getSimpleName().toUpperCase(Locale.ROOT));
                };
        return new Named(new Expression.Constant(value, type));
    }

    @Override
    public Named name(Term.Name name) {
        return find(name).orElseThrow(() -> unknown(name));
    }

    private ScriptError unknown(Term.Name name) {
        if (environment.has(name.renamed())) {
            return new ScriptError(
                    ErrorCode.UNKNOWN_FIELD,
                    name.span(),
                    "`" + name.written() + "` is a relation, not a field",
                    "for a value of a one-row relation write `" + name.written()
                            + ".field`; otherwise GROUP or JOIN it first");
        }
        ScriptError error = Fields.unknown(row, name);
        return Advice.onPrefix(row, name.written(), environment::has)
                .map(error::withHint)
                .orElse(error);
    }

    private Optional<Named> find(Term.Name name) {
        return Optional.ofNullable(locals.get(name.written()))
                .or(() -> Fields.find(row, name).map(index -> Fields.at(row, index)));
    }

    @Override
    public Named position(Term.Position position) {
        return Fields.at(row, Fields.position(row, position));
    }

    @Override
    public Named unary(Term.Unary unary) {
        Named operand = named(unary.operand());
        return presumedByFirst(
                Operators.unary(
                        unary, unary.operation() == Term.UnaryOperation.IS_NULL ? operand.value() : operand.settled()),
                operand);
    }

    @Override
    public Named binary(Term.Binary binary) {
        Named left = named(binary.left());
        return presumedByFirst(Operators.binary(binary, left.settled(), value(binary.right())), left);
    }

    private static Named presumedByFirst(Expression operation, Named first) {
        return new Named(operation).presuming(operation.type().kind().isNumber() ? first.presumed() : Kind.BOOLEAN);
    }

    @Override
    public Named conditional(Term.Conditional conditional) {
        Expression condition = value(conditional.condition());
        Named whenTrue = named(conditional.whenTrue());
        Expression whenFalse = named(conditional.whenFalse()).value();
        return Fields.named(
                Operators.conditional(conditional, condition, whenTrue.value(), whenFalse), whenTrue.field());
    }

    @Override
    public Named cast(Term.Cast cast) {
        Named operand = named(cast.operand());
        return new Named(
                operand.value().castTo(Declarations.cast(cast.span(), cast.type(), operand.type())), operand.name());
    }

    @Override
    public Named call(Term.Call call) {
        try {
            return bind(call);
        } catch (ScriptError error) {
            throw error.code() == ErrorCode.CONSTRUCTOR
                            && call.span().equals(error.span())
                            && environment.isUndefined(call.function())
                    ? Advice.onConstructor(call).map(error::withHint).orElse(error)
                    : error;
        }
    }

    private Named bind(Term.Call call) {
        Catalog.PigFunction function = environment.function(call.span(), call.function());
        return function.bind(
                origin,
                call.span(),
                expanded(
                        call.arguments().isEmpty() && function.defaultsToRow()
                                ? List.of(new Term.Range(call.span(), null, null))
                                : call.arguments()));
    }

    @Override
    public Named invocation(Term.Invocation invocation) {
        String name = invocation.method();
        int dot = name.lastIndexOf('.');
        if ((invocation.receiver() == null) == (dot < 0)) {
            throw new ScriptError(
                    ErrorCode.SYNTAX, invocation.span(), "write INVOKE(value)method(...) or INVOKE&Class.method(...)");
        }
        List<Term> arguments = Stream.concat(Stream.ofNullable(invocation.receiver()), invocation.arguments().stream())
                .toList();
        return environment
                .catalog()
                .method(invocation.span(), dot < 0 ? null : name.substring(0, dot), name.substring(dot + 1))
                .bind(origin, invocation.span(), expanded(arguments));
    }

    @Override
    public Named dereference(Term.Dereference dereference) {
        if (dereference.operand() instanceof Term.Name name
                && find(name).isEmpty()
                && environment.has(name.renamed())) {
            return scalar(environment.relation(name.span(), name.renamed()), dereference);
        }
        Named operand = named(dereference.operand());
        Expression value = operand.settled();
        if (value.type() instanceof Untyped untyped) {
            value = value.castTo(
                    Declarations.implied(untyped.actual() instanceof BagType ? Kind.BAG : Kind.TUPLE, untyped));
        }
        if (value.type() instanceof BagType bag) {
            Expression picked = Constructors.tuple(pick(Rows.whole(bag.schema()), dereference.columns()));
            return new Named(
                    Bags.collect(Rows.project(origin, Bags.rows(origin, value), picked), Bags.mayBeNull(value)));
        }
        if (!(value.type() instanceof TupleType)) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    dereference.span(),
                    "a value of type " + SchemaText.of(value.type()) + " has no fields",
                    value.type() instanceof MapType ? "look a key up with #'key'" : null);
        }
        List<Named> picked = pick(value, dereference.columns());
        String name = operand.name()
                + picked.stream()
                        .map(field -> "_" + Objects.toString(field.name(), ""))
                        .collect(Collectors.joining());
        return picked.size() == 1 ? picked.get(0) : new Named(Constructors.tuple(picked), name);
    }

    private static List<Named> pick(Expression tuple, List<Term> columns) {
        Schema schema = ((TupleType) tuple.type()).schema();
        return columns.stream()
                .map(column -> Fields.position(schema, column))
                .map(index -> Fields.named(Rows.member(tuple, index), schema.fieldAt(index)))
                .toList();
    }

    private Named scalar(Relation relation, Term.Dereference dereference) {
        if (dereference.columns().size() != 1) {
            throw new ScriptError(
                    ErrorCode.SCHEMA, dereference.span(), "a relation used as a scalar gives one field at a time");
        }
        Named field = Fields.at(
                relation.schema(),
                Fields.position(relation.schema(), dereference.columns().get(0)));
        Origin use = new Origin(relation.origin().alias(), dereference.span());
        return Fields.named(
                new Expression.Scalar(
                        Rows.project(use, relation, Rows.tupleOf(List.of(field.value()))),
                        field.type(),
                        Advice.onScalar(
                                row,
                                dereference.operand().span().text(),
                                dereference.columns().get(0))),
                field.field());
    }

    @Override
    public Named lookup(Term.Lookup lookup) {
        Expression map = value(lookup.map());
        if (map.type() instanceof Untyped untyped) {
            map = map.castTo(Declarations.implied(Kind.MAP, untyped));
        }
        if (!(map.type() instanceof MapType type)) {
            throw new ScriptError(ErrorCode.TYPE, lookup.span(), "`#` needs a map, not " + SchemaText.of(map.type()));
        }
        return new Named(
                Expression.apply(
                        Operation.LOOKUP,
                        type.value(),
                        map,
                        new Expression.Constant(lookup.key(), ScalarType.CHARARRAY)),
                type.valueName());
    }

    @Override
    public Named constructor(Term.Constructor constructor) {
        List<Named> arguments = expanded(constructor.arguments());
        if (constructor.bracket() == Term.Bracket.BAG && arguments.stream().anyMatch(Named::spread)) {
            return environment
                    .function(constructor.span(), Catalog.BUILT_IN + "TOBAG")
                    .bind(origin, constructor.span(), arguments);
        }
        return new Named(
                switch (constructor.bracket()) {
                    case TUPLE -> Constructors.tuple(arguments);
                    case BAG -> Constructors.bag(arguments, constructor.constant());
                    case MAP -> Constructors.map(constructor.span(), arguments, constructor.constant());
                });
    }
}

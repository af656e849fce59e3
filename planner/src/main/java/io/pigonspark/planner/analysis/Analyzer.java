package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Schema;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Plans a script's relations, statement by statement. It touches no data and starts no engine. */
public final class Analyzer {
    /** Pig finds these in a statement as it reads it. Other faults count only in a relation that is used. */
    private static final Set<ErrorCode> ALWAYS_FATAL = Set.of(
            ErrorCode.UNKNOWN_ALIAS,
            ErrorCode.UNKNOWN_FUNCTION,
            ErrorCode.UNSUPPORTED,
            ErrorCode.ARGUMENT,
            ErrorCode.CONSTRUCTOR);

    private final Environment environment;
    private final Set<ScriptError> dormantErrors = new LinkedHashSet<>();

    public Analyzer(Catalog catalog) {
        this.environment = new Environment(catalog);
    }

    public void assign(Statement.Assign statement) {
        String alias = statement.alias() != null ? statement.alias() : environment.anonymousAlias();
        OperatorAnalyzer analyzer = new OperatorAnalyzer(environment, new Origin(alias, statement.span()), null);
        environment.bind(alias, attempt(() -> statement.operator().accept(analyzer), analyzer));
    }

    /** From here on, the alias means the checked relation. */
    public void assertion(Statement.Assert assertion) {
        Span span = assertion.span();
        Term message = new Term.Literal(
                span,
                Objects.toString(
                        assertion.message(), assertion.condition().span().text()));
        Term check = new Term.Call(span, Catalog.BUILT_IN + "Assert", List.of(assertion.condition(), message));
        String alias = assertion.input() instanceof Operator.Alias named
                ? named.name()
                : assertion.input() instanceof Operator.Previous ? lastAlias(span) : null;
        assign(new Statement.Assign(span, alias, new Operator.Filter(span, assertion.input(), check)));
    }

    public void split(Statement.Split split) {
        Map<String, Binding> branches = new LinkedHashMap<>();
        for (Statement.Branch branch : split.branches()) {
            branches.put(branch.alias(), filter(split, branch.alias(), branch.condition()));
        }
        Statement.Otherwise otherwise = split.otherwise();
        if (otherwise != null) {
            Span span = split.span();
            Term any = split.branches().stream()
                    .map(Statement.Branch::condition)
                    .reduce((a, b) -> new Term.Binary(span, Term.BinaryOperation.OR, a, b))
                    .orElseThrow();
            Term none = new Term.Unary(span, Term.UnaryOperation.NOT, any);
            Term unknown = new Term.Unary(span, Term.UnaryOperation.IS_NULL, any);
            branches.put(
                    otherwise.alias(),
                    filter(
                            split,
                            otherwise.alias(),
                            otherwise.takesNulls()
                                    ? new Term.Binary(span, Term.BinaryOperation.OR, unknown, none)
                                    : none));
        }
        // A branch may take the input's own alias, so none is bound until all are planned.
        branches.forEach(environment::bind);
    }

    private Binding filter(Statement.Split split, String alias, Term condition) {
        OperatorAnalyzer analyzer = new OperatorAnalyzer(environment, new Origin(alias, split.span()), null);
        return attempt(() -> analyzer.filter(new Operator.Filter(split.span(), split.input(), condition)), analyzer);
    }

    private Binding attempt(Supplier<Relation> planning, OperatorAnalyzer analyzer) {
        try {
            return new Binding(planning.get(), analyzer.nestedAliases());
        } catch (ScriptError error) {
            if (ALWAYS_FATAL.contains(error.code())) {
                throw error;
            }
            dormantErrors.add(error);
            return new Binding(error);
        }
    }

    /** The faults found in relations since the last call, whether or not anything has used them. */
    public List<ScriptError> takeDormantErrors() {
        List<ScriptError> errors = List.copyOf(dormantErrors);
        dormantErrors.clear();
        return errors;
    }

    /** Gives an alias rows that come from outside the script, and bring their schema. */
    public void bind(Origin origin, Source source) {
        environment.bind(
                origin.alias(),
                new Binding(
                        new Relation.Load(origin, source, source.storedSchema().orElseThrow()), Map.of()));
    }

    /** Has each use of an alias fail as its definition did. */
    public void spoil(String alias, ScriptError error) {
        environment.bind(alias, new Binding(error));
    }

    /** Fails if nothing provides a function. */
    public void require(FunctionSpec function) {
        environment.function(function.span(), function.name());
    }

    public Names names() {
        return environment.names();
    }

    public void restore(Names names) {
        environment.restore(names);
    }

    public void define(Statement.DefineFunction definition) {
        environment.define(definition.name(), definition.function());
    }

    public void define(Statement.DefineCommand definition) {
        environment.define(definition.name(), definition.command());
    }

    /** A storer as written, or the one that a DEFINE has given this name. */
    public FunctionSpec resolve(FunctionSpec function) {
        return environment.resolve(function);
    }

    public Relation relation(Operator operator) {
        return new OperatorAnalyzer(environment, new Origin("", operator.span()), null).input(operator);
    }

    /** An alias's relation, unless it has a fault. */
    public Optional<Relation> soundRelation(String alias) {
        return environment.sound(alias);
    }

    /** The aliases that a script has named, in the order of their first assignment. */
    public List<String> aliases() {
        return environment.aliases().stream()
                .filter(alias -> !alias.startsWith("1-"))
                .toList();
    }

    public String lastAlias(Span span) {
        return environment.lastAlias(span);
    }

    /** The schema of an alias, or of {@code alias::nested} in its FOREACH block. */
    public Schema schema(Span span, String name) {
        String[] parts = name.split("::", 2);
        Binding binding = environment.binding(span, parts[0]);
        Schema schema = binding.use().schema();
        if (parts.length == 1) {
            return schema;
        }
        Named nested = binding.nested().get(parts[1]);
        if (nested == null || !(nested.type() instanceof BagType bag)) {
            throw new ScriptError(
                    ErrorCode.UNKNOWN_ALIAS, span, "`" + parts[0] + "` has no nested relation `" + parts[1] + "`");
        }
        return bag.schema();
    }
}

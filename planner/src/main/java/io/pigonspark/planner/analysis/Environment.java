package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.plan.Program;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aliases and DEFINEs in force at a point of a script. */
final class Environment {
    private final Catalog catalog;
    private final Map<String, Binding> aliases = new LinkedHashMap<>();
    private final Map<String, FunctionSpec> definitions = new HashMap<>();
    private final Map<String, StreamCommand> commands = new HashMap<>();
    private @Nullable String lastAlias;
    private int anonymous;

    Environment(Catalog catalog) {
        this.catalog = catalog;
    }

    Names names() {
        return new Names(new LinkedHashMap<>(aliases), Map.copyOf(definitions), Map.copyOf(commands), lastAlias);
    }

    void restore(Names names) {
        Stream.of(aliases, definitions, commands).forEach(Map::clear);
        aliases.putAll(names.aliases());
        definitions.putAll(names.functions());
        commands.putAll(names.commands());
        lastAlias = names.lastAlias();
    }

    void bind(String alias, Binding binding) {
        aliases.put(alias, binding);
        lastAlias = alias;
    }

    void define(String name, FunctionSpec function) {
        definitions.put(name, function);
    }

    void define(String name, StreamCommand command) {
        commands.put(name, command);
    }

    Catalog catalog() {
        return catalog;
    }

    List<String> aliases() {
        return List.copyOf(aliases.keySet());
    }

    boolean has(String alias) {
        return aliases.containsKey(alias);
    }

    Binding binding(Span span, String alias) {
        Binding binding = aliases.get(alias);
        if (binding == null) {
            String hint = span.macroCall() != null
                    ? "a macro sees only the relations that are passed to it"
                    : "assign it before this line";
            throw new ScriptError(
                    ErrorCode.UNKNOWN_ALIAS,
                    span,
                    "there is no relation `" + (span.macroCall() == null ? alias : span.text()) + "`",
                    Spelling.suggest(alias, aliases.keySet()).orElse(hint));
        }
        return binding;
    }

    Relation relation(Span span, String alias) {
        return binding(span, alias).use();
    }

    Optional<Relation> sound(String alias) {
        return Optional.ofNullable(aliases.get(alias))
                .filter(binding -> binding.error().isEmpty())
                .map(Binding::use);
    }

    String lastAlias(Span span) {
        if (lastAlias == null) {
            throw new ScriptError(ErrorCode.UNKNOWN_ALIAS, span, "no relation has been defined yet");
        }
        return lastAlias;
    }

    /** A name of the form that Pig gives a relation that has none. */
    String anonymousAlias() {
        return "1-" + anonymous++;
    }

    boolean isUndefined(String function) {
        return !definitions.containsKey(function);
    }

    FunctionSpec resolve(FunctionSpec written) {
        FunctionSpec defined = definitions.get(written.name());
        return defined == null ? written : new FunctionSpec(written.span(), defined.name(), defined.arguments());
    }

    Catalog.PigFunction function(Span span, String name) {
        try {
            return catalog.function(resolve(new FunctionSpec(span, name, List.of())));
        } catch (ScriptError error) {
            throw error.code() != ErrorCode.UNKNOWN_FUNCTION || !isUndefined(name)
                    ? error
                    : Spelling.suggest(name, definitions.keySet())
                            .map(error::withHint)
                            .orElse(error);
        }
    }

    Optional<String> setting(String key) {
        return catalog.setting(key);
    }

    Source source(Operator.Load load) {
        return catalog.source(
                load.location(),
                load.loader() == null ? null : resolve(load.loader()),
                load.schema().isEmpty() ? Schema.open(Untyped.TEXT) : Declarations.schema(load.schema(), Untyped.TEXT));
    }

    Program program(Operator.Stream stream) {
        StreamCommand command = stream.defined() ? commands.get(stream.command()) : new StreamCommand(stream.command());
        if (command == null) {
            throw new ScriptError(
                    ErrorCode.UNKNOWN_FUNCTION,
                    stream.span(),
                    "no DEFINE has named a command `" + stream.command() + "`",
                    Spelling.suggest(stream.command(), commands.keySet()).orElse("write a command in backticks"));
        }
        return catalog.program(stream.span(), command.withSerializers(this::resolve));
    }
}

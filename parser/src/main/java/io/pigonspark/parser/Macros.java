package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinParser.MacroArgumentContext;
import io.pigonspark.parser.grammar.PigLatinParser.MacroCallContext;
import io.pigonspark.parser.grammar.PigLatinParser.MacroDefinitionContext;
import io.pigonspark.parser.grammar.PigLatinParser.NameContext;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The macros that a script has defined or imported so far. */
public final class Macros {
    private final Map<String, Macro> defined = new HashMap<>();
    private final Map<String, Integer> expansions = new HashMap<>();
    private final Set<String> importedFiles = new HashSet<>();
    private final Set<String> definedNow = new HashSet<>();

    /** A macro's body, ready to be read with its arguments in place. */
    record Expansion(String macro, Span body, Parameters parameters, AliasRenamer renamer) {}

    private record Macro(List<String> parameters, List<String> results, Span body) {}

    /** For the next input of a session, which may define a macro again, or import a file that has been edited. */
    public Macros carriedOver() {
        Macros next = new Macros();
        next.defined.putAll(defined);
        next.expansions.putAll(expansions);
        return next;
    }

    public Set<String> names() {
        return Set.copyOf(defined.keySet());
    }

    public boolean isEmpty() {
        return defined.isEmpty();
    }

    /** Pig reads a file once, however often it is imported. */
    boolean isFirstImport(SourceFile file) {
        return importedFiles.add(file.name());
    }

    void define(MacroDefinitionContext definition, Tokens tokens) {
        String name = definition.name(0).getText();
        Span braces = tokens.span(definition.macroBody());
        Span body = new Span(braces.file(), braces.start() + 1, braces.end() - 1, null);
        for (NameContext result : definition.results) {
            if (!Pattern.compile("\\$\\{?" + Pattern.quote(result.getText()) + "\\b")
                    .matcher(body.text())
                    .find()) {
                throw new ScriptError(
                        ErrorCode.MACRO,
                        tokens.span(result),
                        "the macro never assigns `$" + result.getText() + "`",
                        "inside the body, a returned alias is written with a dollar sign");
            }
        }
        if (!definedNow.add(name)) {
            throw new ScriptError(
                    ErrorCode.MACRO, tokens.span(definition.name(0)), "the macro `" + name + "` is already defined");
        }
        defined.put(name, new Macro(texts(definition.parameters), texts(definition.results), body));
    }

    Expansion expand(MacroCallContext call, Tokens tokens, Parameters scriptParameters, AliasRenamer caller) {
        String name = call.macro.getText();
        Span span = tokens.span(call);
        Macro macro = defined.get(name);
        if (macro == null) {
            throw new ScriptError(
                    ErrorCode.MACRO,
                    tokens.span(call.macro),
                    "there is no macro `" + name + "`",
                    Spelling.suggest(name, defined.keySet()).orElse("DEFINE or IMPORT it before this line"));
        }
        List<String> arguments =
                call.macroArgument().stream().map(Macros::pasted).toList();
        Parameters parameters = scriptParameters.nested();
        bind(macro.parameters, arguments, parameters, span, "takes the arguments");
        for (int i = 0; i < arguments.size(); i++) {
            MacroArgumentContext argument = call.macroArgument(i);
            if (argument.STRING() != null && scriptParameters.bringsText(tokens.span(argument))) {
                if (hidesQuote(argument.getText(), tokens.span(argument).text())) {
                    throw new ScriptError(
                            ErrorCode.PARAMETER,
                            tokens.span(argument),
                            "a value with a quote or a backslash cannot stay text inside this code",
                            "pass it as an argument of its own");
                }
                parameters.putText(macro.parameters.get(i), tokens.string(argument.start));
            }
        }
        bind(macro.results, texts(call.results), parameters, span, "returns the relations");
        Set<String> passedIn = new HashSet<>(arguments);
        passedIn.addAll(texts(call.results));
        AliasRenamer renamer = new AliasRenamer(caller, name, expansions.merge(name, 1, Integer::sum) - 1, passedIn);
        return new Expansion(
                name, new Span(macro.body.file(), macro.body.start(), macro.body.end(), span), parameters, renamer);
    }

    private static void bind(List<String> names, List<String> values, Parameters into, Span call, String role) {
        if (names.size() != values.size()) {
            throw new ScriptError(
                    ErrorCode.MACRO,
                    call,
                    "the macro " + role + " (" + String.join(", ", names) + "), but the call has " + values.size());
        }
        for (int i = 0; i < names.size(); i++) {
            into.put(names.get(i), values.get(i));
        }
    }

    /** Whether an argument has quotes of its own, and a parameter has brought more escapes into it. */
    private static boolean hidesQuote(String substituted, String written) {
        return written.contains("\\'")
                && substituted.chars().filter(c -> c == '\\').count()
                        > written.chars().filter(c -> c == '\\').count();
    }

    /** A quoted argument is pasted without its quotes, so it can hold code. */
    private static String pasted(MacroArgumentContext argument) {
        String text = argument.getText();
        return argument.STRING() == null
                ? text
                : text.substring(1, text.length() - 1).replace("\\'", "'");
    }

    private static List<String> texts(List<NameContext> names) {
        return names.stream().map(NameContext::getText).toList();
    }

    /** Whether an alias is one that a macro has made for itself. */
    public static boolean isOwnAlias(String alias) {
        return alias.matches("macro_.+_.+_\\d+");
    }
}

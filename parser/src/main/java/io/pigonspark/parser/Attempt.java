package io.pigonspark.parser;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A statement that a reader has come to, whether or not it could be read.
 *
 * @param text the statement with its parameters substituted
 * @param defines the aliases, functions and macros that it seems to define
 * @param calls the functions that its expressions call
 */
public record Attempt(Span span, String text, List<String> defines, List<FunctionSpec> calls) {
    private static final Pattern DEFINED = Pattern.compile(
            "(?i)\\Adefine\\s+(\\w+)|\\G[\\s,]*(\\w+)(?=[\\w\\s,]*=(?!=))|(\\w+)\\s+(?:if|otherwise)\\b");

    static Attempt of(Span span, String text, AliasRenamer renamer, List<FunctionSpec> calls) {
        List<String> names = DEFINED.matcher(text)
                .results()
                .map(found -> found.group(1) != null
                        ? found.group(1)
                        : renamer.relation(found.group(found.group(2) != null ? 2 : 3)))
                .toList();
        return new Attempt(span, text, names, List.copyOf(calls));
    }
}

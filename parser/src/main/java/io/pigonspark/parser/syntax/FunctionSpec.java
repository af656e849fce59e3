package io.pigonspark.parser.syntax;

import java.util.List;
import io.pigonspark.parser.source.Span;
/** A function, loader or storer by name, with its constructor's arguments. */
public record FunctionSpec(Span span, String name, List<String> arguments) {
    public FunctionSpec {
        arguments = List.copyOf(arguments);
    }
}

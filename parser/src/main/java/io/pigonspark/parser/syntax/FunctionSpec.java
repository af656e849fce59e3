package io.pigonspark.parser.syntax;

import io.pigonspark.parser.source.Span;
import java.util.List;

/** A function, loader or storer by name, with its constructor's arguments. */
public record FunctionSpec(Span span, String name, List<String> arguments) {
    public FunctionSpec {
        arguments = List.copyOf(arguments);
    }
}

package io.pigonspark.parser.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program that rows are streamed through. */
public record StreamCommand(
        String commandLine,
        List<String> shipped,
        List<String> cached,
        List<Endpoint> inputs,
        List<Endpoint> outputs,
        @Nullable String errorFolder) {
    /** A file, or standard input or output where {@code file} is null. */
    public record Endpoint(@Nullable String file, @Nullable FunctionSpec serializer) {}
}

package io.pigonspark.parser.syntax;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A program that rows are streamed through. */
public record StreamCommand(
        String commandLine,
        List<String> shipped,
        List<String> cached,
        List<Endpoint> inputs,
        List<Endpoint> outputs,
        @Nullable String errorFolder,
        int errorFiles) {
    /** How many tasks keep what they print on standard error, where the script names a folder but no limit. */
    public static final int MOST_ERROR_FILES = 100;

    public StreamCommand(String commandLine) {
        this(commandLine, List.of(), List.of(), List.of(), List.of(), null, 0);
    }

    public StreamCommand withSerializers(UnaryOperator<FunctionSpec> change) {
        UnaryOperator<List<Endpoint>> changed = ends -> ends.stream()
                .map(end -> end.serializer == null ? end : new Endpoint(end.file, change.apply(end.serializer)))
                .toList();
        return new StreamCommand(
                commandLine, shipped, cached, changed.apply(inputs), changed.apply(outputs), errorFolder, errorFiles);
    }

    /** A file, or standard input or output where {@code file} is null. */
    public record Endpoint(@Nullable String file, @Nullable FunctionSpec serializer) {}
}

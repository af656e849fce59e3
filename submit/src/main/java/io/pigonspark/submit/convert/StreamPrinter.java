package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Prints STREAM, with the clauses of its command. */
final class StreamPrinter {
    private final Vocabulary words;

    StreamPrinter(Vocabulary words) {
        this.words = words;
    }

    Frame print(Relation.Streamed stream, Frame rows) {
        StreamCommand command = requireNonNull(words.notes.programs().get(stream.program()));
        words.notes.types().note(stream.program().untyped());
        List<Code> arguments = new ArrayList<>(List.of(rows.code(), words.symbols.text(command.commandLine())));
        arguments.addAll(words.schemaIfNeeded(
                rows, stream.input().schema(), command.inputs().stream().allMatch(end -> end.serializer() == null)));
        BiConsumer<String, List<Code>> list = (name, items) ->
                arguments.addAll(items.isEmpty() ? List.of() : List.of(Code.keyword(name, Code.list(items))));
        list.accept("ship", command.shipped().stream().map(words.symbols::text).toList());
        list.accept("cache", command.cached().stream().map(words.symbols::text).toList());
        list.accept("inputs", command.inputs().stream().map(this::endpoint).toList());
        list.accept("outputs", command.outputs().stream().map(this::endpoint).toList());
        if (command.errorFolder() != null) {
            arguments.add(Code.keyword("stderr", words.symbols.text(command.errorFolder())));
            arguments.add(Code.keyword("stderr_limit", words.symbols.number(command.errorFiles())));
        }
        List<String> names = NamedTypes.names(stream.schema());
        return rows.then(Py.pig("stream", arguments))
                .with(names.stream().map(Py::col).toList(), names)
                .unrepeatable();
    }

    private Code endpoint(StreamCommand.Endpoint end) {
        return Code.pair(
                end.file() == null ? Literals.NONE : words.symbols.text(end.file()),
                end.serializer() == null ? Literals.NONE : words.storage(end.serializer()));
    }
}

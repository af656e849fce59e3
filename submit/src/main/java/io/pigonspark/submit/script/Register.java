package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.spark.bridge.Registry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words of REGISTER: a path, and for a script its language and a namespace. */
public record Register(
        Span span,
        String path,
        @Nullable String language,
        @Nullable String namespace) {
    public static Register of(Statement.Command command) {
        List<String> words = command.words().stream().map(Statement.Word::text).toList();
        boolean scripted = words.size() >= 3 && words.get(1).equalsIgnoreCase("using");
        boolean named = words.size() == 5 && words.get(3).equalsIgnoreCase("as");
        if (words.size() == 1) {
            return new Register(command.words().get(0).span(), words.get(0), null, null);
        }
        if (scripted && (words.size() == 3 || named)) {
            return new Register(command.span(), words.get(0), words.get(2), named ? words.get(4) : null);
        }
        throw new ScriptError(
                ErrorCode.NO_STATEMENT,
                command.span(),
                "REGISTER takes one path",
                "for a script write REGISTER 'file.py' USING jython AS name");
    }

    void run(Registry registry) {
        if (language == null) {
            registry.register(span, path);
        } else {
            registry.register(span, path, language, namespace);
        }
    }
}

package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.spark.bridge.Registry;
import java.util.List;

/** The words of REGISTER: a path, and for a script its language and a namespace. */
final class Register {
    private Register() {}

    static void run(Registry registry, Statement.Command command) {
        List<String> words = command.words().stream().map(Statement.Word::text).toList();
        boolean scripted = words.size() >= 3 && words.get(1).equalsIgnoreCase("using");
        boolean named = words.size() == 5 && words.get(3).equalsIgnoreCase("as");
        if (words.size() == 1) {
            registry.register(command.words().get(0).span(), words.get(0));
        } else if (scripted && (words.size() == 3 || named)) {
            registry.register(command.span(), words.get(0), words.get(2), named ? words.get(4) : null);
        } else {
            throw new ScriptError(
                    ErrorCode.NO_STATEMENT,
                    command.span(),
                    "REGISTER takes one path",
                    "for a script write REGISTER 'file.py' USING jython AS name");
        }
    }
}

package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The words of exec, run, explain or illustrate.
 *
 * @param operand the script or the alias, if there is one
 */
public record CommandFlags(Map<String, List<String>> values, Optional<Statement.Word> operand) {
    public static CommandFlags of(Statement.Command command, List<String> withValues, List<String> switches) {
        Map<String, List<String>> values = new HashMap<>();
        Statement.Word operand = null;
        for (Iterator<Statement.Word> words = command.words().iterator(); words.hasNext(); ) {
            Statement.Word word = words.next();
            String flag = word.text().toLowerCase(Locale.ROOT);
            if (withValues.contains(flag) && words.hasNext()) {
                values.computeIfAbsent(flag, unseen -> new ArrayList<>())
                        .add(words.next().text());
            } else if (operand == null && !flag.startsWith("-")) {
                operand = word;
            } else if (!switches.contains(flag)) {
                throw new ScriptError(
                        ErrorCode.ARGUMENT,
                        word.span(),
                        command.verb().word() + " does not take `" + word.text() + "`",
                        "its flags are " + String.join(", ", withValues));
            }
        }
        return new CommandFlags(values, Optional.ofNullable(operand));
    }

    public List<String> all(String flag) {
        return values.getOrDefault(flag, List.of());
    }
}

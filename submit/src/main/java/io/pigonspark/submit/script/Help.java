package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.spark.function.Builtins;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the command {@code help} prints. */
public final class Help {
    private static final String COMMANDS = """
            Pig Latin statements end with a semicolon. Commands end with their line.

            Look at a relation (the last one, if none is named)
              dump ALIAS, \\d           print its rows
              describe ALIAS, \\de      print its schema
              explain ALIAS, \\e        print its plan; takes -script, -param, -param_file and -out
              illustrate ALIAS, \\i     follow a few rows through each step
              aliases                  list the relations

            Files
              ls, cat, cd, pwd, cp, mv, mkdir, rm, rmf, copyFromLocal, copyToLocal
              fs -COMMAND ...          Hadoop's file shell
              sh COMMAND               a program on this machine

            Scripts and settings
              run SCRIPT               read a script with these aliases; takes -param and -param_file
              exec SCRIPT              run a script on its own
              register FILE            add a jar, or a script USING a language AS a name
              set [KEY [VALUE]]        list, show or set properties
              sql STATEMENT;           define or list tables
              kill JOB                 cancel a Spark job

            This session
              history [-n]             the statements so far; -n leaves out the numbers
              help [FUNCTION]          this, or a built-in function with examples
              clear                    clear the screen
              quit, \\q                 leave""";

    private Help() {}

    static String on(List<Statement.Word> words) {
        if (words.isEmpty()) {
            return COMMANDS;
        }
        Statement.Word name = words.get(0);
        return onFunction(name.text())
                .orElseThrow(() -> new ScriptError(
                        ErrorCode.UNKNOWN_FUNCTION,
                        name.span(),
                        "there is no built-in function `" + name.text() + "`",
                        Spelling.suggest(name.text(), Builtins.names()).orElse("help alone lists the commands")));
    }

    public static Optional<String> onFunction(String name) {
        return Builtins.families().values().stream()
                .flatMap(List::stream)
                .filter(builtin -> builtin.name().equalsIgnoreCase(name))
                .findFirst()
                .map(builtin -> Stream.of(
                                builtin.signatures().stream().map(signature -> builtin.name() + signature),
                                Stream.of(builtin.summary()),
                                builtin.examples().stream()
                                        .map(example -> "  " + example.expression() + " gives " + example.printed()))
                        .flatMap(lines -> lines)
                        .collect(Collectors.joining("\n")));
    }
}

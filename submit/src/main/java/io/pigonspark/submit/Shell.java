package io.pigonspark.submit;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.spark.session.Causes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Runs the programs that a script asks for. */
final class Shell {
    private Shell() {}

    static void run(List<String> command, OutputStream output, ErrorCode onFailure, Span span) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            process.getOutputStream().close();
            process.getInputStream().transferTo(output);
            int code = process.onExit().join().exitValue();
            if (code != 0) {
                throw new ScriptError(onFailure, span, "the command exited with " + code);
            }
        } catch (IOException e) {
            throw new ScriptError(onFailure, span, "cannot run `" + command.get(0) + "`: " + Causes.describe(e));
        }
    }
}

package io.pigonspark.submit.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Runs the programs that a script asks for. */
final class Programs {
    private Programs() {}

    /** Runs a Java program. All that it prints goes to the log, and the last of its errors into ours. */
    static void runQuietly(List<String> command, Span span, Settings settings) {
        try {
            Process process = settings.cancellation()
                    .watch(new ProcessBuilder(command).redirectErrorStream(true).start());
            process.getOutputStream().close();
            String cause = "";
            BufferedReader lines = process.inputReader(UTF_8);
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                LoggerFactory.getLogger(Programs.class).warn(line);
                cause = line.matches("\\S.*")
                        ? ": " + line.replaceFirst("^(Exception in thread \\S+|Caused by:) ", "")
                        : cause;
            }
            int code = process.onExit().join().exitValue();
            if (code != 0) {
                throw new ScriptError(ErrorCode.JOB, span, "the jar exited with " + code + cause);
            }
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.JOB, span, "cannot run the jar: " + Causes.describe(e));
        }
    }

    static void run(List<String> command, OutputStream output, ErrorCode onFailure, Span span, Settings settings) {
        try {
            Process process = settings.cancellation()
                    .watch(new ProcessBuilder(command)
                            .redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start());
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

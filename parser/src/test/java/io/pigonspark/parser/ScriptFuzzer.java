package io.pigonspark.parser;

import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;

/** For Jazzer: any bytes are a script or a clear error, and reading goes on after an error. */
public final class ScriptFuzzer {
    private static final int MOST_STATEMENTS = 10_000;

    private ScriptFuzzer() {}

    public static void fuzzerTestOneInput(byte[] script) {
        Scripts host = new Scripts();
        read(SourceFile.of("s.pig", script), new Parameters(host), host);
    }

    static void read(SourceFile script, Parameters parameters, Scripts host) {
        try {
            ScriptReader reader = new ScriptReader(script, parameters, new Macros(), host);
            for (int read = 0; hasStatement(reader); read++) {
                if (read > MOST_STATEMENTS) {
                    throw new AssertionError("the reader does not advance");
                }
            }
        } catch (ScriptError error) {
            ErrorRenderer.render("error", error);
        }
    }

    private static boolean hasStatement(ScriptReader reader) {
        try {
            return reader.next().isPresent();
        } catch (ScriptError error) {
            ErrorRenderer.render("error", error);
            return true;
        }
    }
}

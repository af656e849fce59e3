package io.pigonspark.parser;

import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;

/** For Jazzer: any bytes are a file of parameters or a clear error, wherever a script puts their values. */
public final class ParametersFuzzer {
    private static final SourceFile SCRIPT = new SourceFile("s.pig", """
            %default A x
            %default B '$A'
            %declare C "${A}$B"
            IMPORT 'macros';
            a = LOAD '$A' AS (x); b = keep(a, '$B');
            fs -ls $C
            c = FOREACH b GENERATE $B;
            """);

    private ParametersFuzzer() {}

    public static void fuzzerTestOneInput(byte[] file) {
        Scripts host = new Scripts();
        Parameters parameters = new Parameters(host);
        try {
            parameters.assignAll(SourceFile.of("parameters", file));
            ScriptFuzzer.read(SCRIPT, parameters, host);
        } catch (ScriptError error) {
            ErrorRenderer.render("error", error);
        }
    }
}

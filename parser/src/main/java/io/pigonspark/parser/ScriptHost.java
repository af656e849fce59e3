package io.pigonspark.parser;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;

/** What reading a script needs from the machine. A tool that must run nothing passes a host that refuses. */
public interface ScriptHost {
    /** The standard output of a command in backticks. */
    String outputOf(String command, Span span);

    /** The file that an IMPORT names. */
    SourceFile imported(String path, Span span);
}

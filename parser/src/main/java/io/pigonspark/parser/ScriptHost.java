package io.pigonspark.parser;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;

/** What reading a script needs from the machine. A tool that must run nothing passes a host that refuses. */
public interface ScriptHost {
    /** The standard output of a command in backticks. */
    String outputOf(String command, Span span);

    /** The file that an IMPORT names. */
    SourceFile imported(String path, Span span);

    /** Something that is no error in Pig, but seldom what its author meant. */
    void warn(ScriptError notice);

    /** A parameter has no value. A host that only looks for faults notes this one, and gives a text to go on with. */
    default String missing(ScriptError error) {
        throw error;
    }

    /** The value that a %declare or a %default gives. A host that converts a script puts a symbol in its place. */
    default String declared(String name, String value, boolean isDefault) {
        return value;
    }

    /** What goes into the script for a value. */
    default String pasted(String value, Reference reference) {
        return value;
    }
}

package io.pigonspark.parser.source;

/** The kinds of fault that a user can mend. */
public enum ErrorCode {
    SYNTAX,
    PARAMETER,
    MACRO,
    UNKNOWN_ALIAS,
    UNKNOWN_FIELD,
    UNKNOWN_FUNCTION,
    TYPE,
    SCHEMA,
    ARGUMENT,
    /** Valid Pig Latin that this product does not run. */
    UNSUPPORTED,
    INPUT,
    OUTPUT,
    /** A value that Pig's rules make fail the job. */
    DATA,
    COMMAND,
    JOB
}

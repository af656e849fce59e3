package io.pigonspark.parser.source;

/** The kinds of fault that a user can mend. */
public enum ErrorCode {
    SYNTAX,
    /** Text that begins no statement, or a statement that never ends. */
    NO_STATEMENT,
    /** A script, or a file that it needs in order to be read. */
    FILE,
    PARAMETER,
    MACRO,
    UNKNOWN_ALIAS,
    UNKNOWN_FIELD,
    UNKNOWN_FUNCTION,
    TYPE,
    SCHEMA,
    ARGUMENT,
    /** A class has no constructor for its arguments. */
    CONSTRUCTOR,
    /** Valid Pig Latin that this product does not run. */
    UNSUPPORTED,
    INPUT,
    OUTPUT,
    /** A value that Pig's rules make fail the job. */
    DATA,
    /** Two STOREs with one path. */
    CLASH,
    /** A shell or file command that failed. */
    COMMAND,
    JOB,
    /** The user has stopped it. */
    CANCELLED
}

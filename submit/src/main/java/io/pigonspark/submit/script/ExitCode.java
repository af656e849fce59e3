package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ScriptError;

/** Pig's exit codes, which schedulers act on. */
public enum ExitCode {
    SUCCESS(0),
    /** Every STORE failed. */
    FAILURE(2),
    /** Some STOREs failed and others did not. */
    PARTIAL_FAILURE(3),
    ILLEGAL_ARGUMENTS(4),
    /** A file of the script cannot be read, a parameter has no value, or a command failed. */
    IO_ERROR(5),
    /** A fault in the script, or a failed DUMP. */
    SCRIPT_ERROR(6),
    UNKNOWN_FLAG(7),
    /** Text that is no statement at all, or a fault of ours. */
    OTHER(8);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    static ExitCode of(ScriptError error) {
        return switch (error.code()) {
            case PARAMETER, FILE, COMMAND -> IO_ERROR;
            case NO_STATEMENT -> OTHER;
            case CLASH, CANCELLED -> FAILURE;
            case SYNTAX,
                    MACRO,
                    UNKNOWN_ALIAS,
                    UNKNOWN_FIELD,
                    UNKNOWN_FUNCTION,
                    TYPE,
                    SCHEMA,
                    ARGUMENT,
                    CONSTRUCTOR,
                    UNSUPPORTED,
                    INPUT,
                    OUTPUT,
                    DATA,
                    JOB -> SCRIPT_ERROR;
        };
    }
}

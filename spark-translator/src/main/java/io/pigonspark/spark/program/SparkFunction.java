package io.pigonspark.spark.program;

import java.util.List;

/** The functions of Spark's own that a program uses, where they give Pig's result with ANSI mode off. */
public enum SparkFunction {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    NEGATE,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    AND,
    OR,
    NOT,
    IS_NULL,
    /** A condition, a value, and optionally the value where the condition is false or null. */
    WHEN,
    COALESCE,
    STRUCT,
    ARRAY,
    /** An array's element, counted from 0, and null past the end. */
    ELEMENT,
    /** An array from an element on, counted from 1. */
    TAIL,
    CONCAT,
    /** A number that grows along the rows, across partitions. */
    ROW_POSITION;

    public Formula of(Formula... arguments) {
        return of(List.of(arguments));
    }

    public Formula of(List<? extends Formula> arguments) {
        return new Formula.Native(this, List.copyOf(arguments));
    }
}

package io.pigonspark.planner.plan;

/** What is made of the rows of a bag. From COUNT on, each reads the first column and skips its nulls. */
public enum Reduction {
    /** The bag of the rows. */
    COLLECT,
    /** What a function of the user's makes of that bag. */
    CALL,
    COUNT_ROWS,
    COUNT,
    SUM,
    AVERAGE,
    MINIMUM,
    MAXIMUM
}

package io.pigonspark.planner.plan;

/** What Pig's operators and brackets do. Operands have already been cast to the types that each needs. */
public enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MODULO,
    NEGATE,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    MATCHES,
    AND,
    OR,
    NOT,
    IS_NULL,
    /** Condition, then and else. A null condition gives null. */
    CONDITIONAL,
    COALESCE,
    /** A map and a key. */
    LOOKUP,
    /** The columns of a closed tuple, or the values of an open one. */
    MAKE_TUPLE,
    /** Tuples of the bag's schema. */
    MAKE_BAG,
    /** Keys and values in turn, or one bag of pairs. The last of a key wins. */
    MAKE_MAP,
    /** Open tuples, end to end. */
    CONCATENATE,
    /** An open tuple, filled with nulls up to a width. */
    PAD,
    /** An open tuple, from a position on. */
    SLICE,
    /** The rows that FLATTEN makes of a value whose type only run time tells, as an open bag. */
    FLATTEN_DYNAMIC;

    /** Whether the first operand decides if Pig evaluates the others. Arithmetic stops at a null. */
    public boolean isLazy() {
        return this == AND || this == OR || this == CONDITIONAL || compareTo(MODULO) <= 0;
    }
}

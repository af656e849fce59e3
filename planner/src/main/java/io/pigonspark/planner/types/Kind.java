package io.pigonspark.planner.types;

import java.util.Locale;
/** What a type is declared as. Numbers stand in the order in which Pig widens them. */
public enum Kind {
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BIGINTEGER,
    BIGDECIMAL,
    DATETIME,
    BYTEARRAY,
    CHARARRAY,
    MAP,
    TUPLE,
    BAG;

    public boolean isNumber() {
        return compareTo(INT) >= 0 && compareTo(BIGDECIMAL) <= 0;
    }

    public boolean isComplex() {
        return compareTo(MAP) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

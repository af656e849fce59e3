package io.pigonspark.planner.types;

import java.util.Locale;
import java.util.Optional;

/** What a type is declared as. Numbers stand in the order in which Pig widens them. */
public enum Kind {
    BOOLEAN(5),
    INT(10),
    LONG(15),
    FLOAT(20),
    DOUBLE(25),
    BIGINTEGER(65),
    BIGDECIMAL(70),
    DATETIME(30),
    BYTEARRAY(50),
    CHARARRAY(55),
    MAP(100),
    TUPLE(110),
    BAG(120);

    private static final Kind[] ALL = values();

    private final int code;

    Kind(int code) {
        this.code = code;
    }

    /** Pig's number for the type, which its files hold, and by which values of different types sort. */
    public int code() {
        return code;
    }

    public static Optional<Kind> withCode(int code) {
        for (Kind kind : ALL) {
            if (kind.code == code) {
                return Optional.of(kind);
            }
        }
        return Optional.empty();
    }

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

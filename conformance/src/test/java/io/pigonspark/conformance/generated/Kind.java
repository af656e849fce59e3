package io.pigonspark.conformance.generated;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** Pig's types, with literals for scripts and texts for inputs. */
enum Kind {
    BOOLEAN("true|false", "true|false|TRUE|False", "1|yes| true"),
    INT(
            "0|1|2|3|-1|7|2147483647|-2147483647",
            "0|1|2|3|-1|7",
            "2147483647|-2147483648|2147483648|1.9| 2|+3|1e2|x|007|12L"),
    LONG(
            "0L|1L|2L|-3L|5000000000L|9223372036854775807L",
            "0|1|2|3|-1|5000000000",
            "9223372036854775807|-9223372036854775808|9223372036854775808|12L|2.5|x|3 "),
    FLOAT(
            "0.5f|1.0f|-2.25f|0.1f|3.0e38f",
            "0|1|2.0|0.5|-1.25|3|1e2",
            "NaN|Infinity|-0.0|0.1|3.4028235e38|1.4e-45|1.5f|16777217|x"),
    DOUBLE(
            "0.0|1.0|2.5|-0.5|0.1|1.0e300",
            "0|1|2.0|0.5|-2.5|3|1e3",
            "NaN|-Infinity|-0.0|0.1|1.7976931348623157e308|4.9e-324|1e-7|123456789.125|.5|x"),
    BIGINTEGER(
            "1BI|2BI|7BI|123456789012345678901234567890BI",
            "0|1|2|3|-7",
            "123456789012345678901234567890|-9223372036854775809"),
    BIGDECIMAL(
            "1.0BD|2.50BD|0.001BD",
            "0|1|2.50|-7.125|3.0",
            "1.000|1E+3|1E-7|0.00|12345678901234567890123456789012345678901.5"),
    CHARARRAY(
            "'a'|'b'|''|'ab'|' '|'1'|'é'|'pig latin'",
            "a|b|ab|A|1|2",
            "é|ß|İx|日本語|😀|a😀b| a |pig latin|a b  a|10|1.5|true|null|it's|\"q\"|a\\b|$1|a*b|-3|1e2"),
    DATETIME(
            "ToDate('2020-02-29T12:00:00.000Z')|ToDate(0L)",
            "2020-02-29T23:59:59.999Z|2021-01-03|1969-12-31T23:59:58.500Z|2021-03-14T02:30:00+05:30",
            "2020-12-31T20:00:00-08:00|2021-01-03T01:00:00+01:00|1582-10-10|9999-12-31T23:59:59Z|2021-02-30|x|2021"),
    BYTEARRAY("", "0|1|2|3|-1|2.5|10|01", "a|b|é|😀|true| 1|1e2|pig latin|2147483648|NaN"),
    TUPLE("", "", ""),
    BAG("", "", ""),
    MAP("", "", "");

    static final List<Kind> SCALARS = List.copyOf(EnumSet.range(BOOLEAN, BYTEARRAY));
    static final List<Kind> NUMBERS = List.of(INT, LONG, FLOAT, DOUBLE, BIGINTEGER, BIGDECIMAL);

    /** Repeats make the common types likelier. */
    static final List<Kind> BY_USE = List.of(
            INT,
            INT,
            INT,
            LONG,
            LONG,
            FLOAT,
            DOUBLE,
            DOUBLE,
            CHARARRAY,
            CHARARRAY,
            CHARARRAY,
            BYTEARRAY,
            BYTEARRAY,
            BOOLEAN,
            DATETIME,
            BIGINTEGER,
            BIGDECIMAL);

    private final String literals;
    private final String plainTexts;
    private final String awkwardTexts;

    Kind(String literals, String plainTexts, String awkwardTexts) {
        this.literals = literals;
        this.plainTexts = plainTexts;
        this.awkwardTexts = awkwardTexts;
    }

    boolean hasLiterals() {
        return !literals.isEmpty();
    }

    String literal(Dice dice) {
        return dice.pick(literals.split("\\|"));
    }

    String text(Dice dice, boolean awkward) {
        return dice.pick((awkward ? awkwardTexts : plainTexts).split("\\|"));
    }

    /** Whether two values can be equal and yet print differently, so that chance picks a group's key. */
    boolean hasTwins() {
        return this == FLOAT || this == DOUBLE || this == BIGDECIMAL || this == DATETIME;
    }

    String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }
}

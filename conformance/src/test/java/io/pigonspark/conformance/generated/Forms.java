package io.pigonspark.conformance.generated;

import java.util.List;

/**
 * The expressions of each type. {@code <INT>} stands for any int, and {@code <INT!>} for one that is no literal, since
 * brackets make a tuple of a literal. {@code <*>} is the form's own type. {@code <ANY>} is any field, and {@code <LEAF>} any but a tuple.
 */
final class Forms {
    private static final String CHOICE = """
            (<BOOLEAN?> ? <*> : <*>)
            (<BOOLEAN?> ? <*!> : null)
            (CASE WHEN <BOOLEAN?> THEN <*> WHEN <BOOLEAN?> THEN <*> ELSE <*> END)
            (CASE <INT!> WHEN 1 THEN <*> WHEN <INT> THEN <*> END)
            """;

    private static final String ARITHMETIC = """
            (<*!> + <*>)
            (<*!> - <*>)
            (<*> * <*!>)
            (<*!> * <INT>)
            (<INT!> - <*>)
            ((<type>)<NUMBER!>)
            """;

    private static final String MACHINE_NUMBER = ARITHMETIC + """
            (<*!> / <*>)
            (-<*!>)
            (<*> + <BYTEARRAY>)
            ((<type>)<BYTEARRAY>)
            ((<type>)<CHARARRAY!>)
            """;

    private static final String CONDITIONS = """
            (<ANY!> IS NULL)
            (<ANY!> IS NOT NULL)
            (<BOOLEAN?> AND <BOOLEAN?>)
            (<BOOLEAN?> OR <BOOLEAN?>)
            (NOT <BOOLEAN?>)
            (<INT!> <compare> <INT>)
            (<NUMBER!> <compare> <INT>)
            (<LONG!> <compare> <DOUBLE>)
            (<FLOAT!> <compare> <LONG>)
            (<DOUBLE!> <compare> <FLOAT>)
            (<BIGDECIMAL!> <compare> <BIGDECIMAL>)
            (<CHARARRAY!> <compare> <CHARARRAY>)
            (<DATETIME!> <compare> <DATETIME>)
            (<BYTEARRAY> <compare> <BYTEARRAY>)
            (<BYTEARRAY> <compare> <INT>)
            (<BYTEARRAY> <compare> <CHARARRAY>)
            (<BOOLEAN!> == <BOOLEAN>)
            ((<INT!> IN (1, 2, <INT>) ? 1 : 0) == 1)
            ((<CHARARRAY!> IN ('a', 'ab', <CHARARRAY>) ? 1 : 0) == 1)
            (<CHARARRAY!> MATCHES <pattern>)
            (<BYTEARRAY> MATCHES <pattern>)
            STARTSWITH(<CHARARRAY!>, <CHARARRAY>)
            ENDSWITH(<CHARARRAY!>, <CHARARRAY>)
            """;

    /** Values whose types Pig knows only in part, or only at run time. They are stored as they are. */
    private static final String LOOSE = """
            STRSPLIT(<CHARARRAY!>, <pattern>)
            STRSPLIT(<CHARARRAY!>, ' ', 2).$0
            STRSPLITTOBAG(<CHARARRAY!>, ' ')
            REGEX_EXTRACT_ALL(<CHARARRAY!>, <pattern>)
            REGEX_SEARCH(<CHARARRAY!>, '([ab])')
            TOBAG(<LEAF!>, <INT>, <CHARARRAY>)
            TOTUPLE(<ANY!>, <ANY!>)
            TOMAP('a', <ANY!>, 'b', <DOUBLE>)
            (chararray)TOMAP('a', <NUMBER!>, 'b', <CHARARRAY>)#'a'
            (double)TOMAP('a', <INT!>, 'b', <CHARARRAY>)#'a'
            (tuple(long, chararray))TOTUPLE(<INT!>, <NUMBER!>)
            (bag{tuple(double)})TOBAG(<INT!>, <INT>)
            (map[chararray])TOMAP('a', <NUMBER!>)
            (TOTUPLE(<INT!>, <CHARARRAY!>) == TOTUPLE(<INT>, <CHARARRAY!>) ? 1 : 0)
            DIFF(TOBAG(<INT!>, <INT>), TOBAG(<INT!>, <INT>))
            SUBTRACT(TOBAG(<CHARARRAY!>, 'a'), TOBAG(<CHARARRAY>))
            BagToString(TOBAG(<NUMBER!>), '-')
            CONCAT(<BYTEARRAY>, <BYTEARRAY>)
            (<BOOLEAN?> ? <BYTEARRAY> : <BYTEARRAY>)
            (<BOOLEAN?> ? <INT!> : <DOUBLE>)
            KEYSET(<MAP!>)
            VALUELIST(<MAP!>)
            VALUESET(<MAP!>)
            TOKENIZE(<CHARARRAY!>, 'a ')
            (<BOOLEAN?> ? <TUPLE!> : null)
            (<BOOLEAN?> ? <BAG!> : {})
            """;

    private Forms() {}

    static List<String> loose() {
        return LOOSE.lines().toList();
    }

    static List<String> conditions() {
        return CONDITIONS.lines().toList();
    }

    static List<String> of(Kind kind) {
        return (CHOICE + particularTo(kind)).lines().toList();
    }

    private static String particularTo(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> """
                    (<BOOLEAN?> ? true : false)
                    ((boolean)<BYTEARRAY>)
                    ((boolean)<CHARARRAY!>)
                    STARTSWITH(<CHARARRAY!>, <CHARARRAY>)
                    """;
            case INT -> MACHINE_NUMBER + """
                    (<INT!> % 3)
                    (<INT!> % -2)
                    ROUND(<FLOAT>)
                    INDEXOF(<CHARARRAY!>, <CHARARRAY>, <small>)
                    LAST_INDEX_OF(<CHARARRAY!>, <CHARARRAY>)
                    <part>(<DATETIME!>)
                    """;
            case LONG -> MACHINE_NUMBER + """
                    (<LONG!> % 7)
                    ROUND(<DOUBLE>)
                    ABS(<*>)
                    SIZE(<MAP!>)
                    SIZE(<TUPLE!>)
                    SIZE(<CHARARRAY!>)
                    SIZE(<BYTEARRAY>)
                    ToUnixTime(<DATETIME!>)
                    ToMilliSeconds(<DATETIME!>)
                    <unit>Between(<DATETIME!>, <DATETIME>)
                    """;
            case FLOAT -> MACHINE_NUMBER + """
                    (<FLOAT!> / <LONG>)
                    ABS(<*>)
                    """;
            case DOUBLE -> MACHINE_NUMBER + """
                    (<DOUBLE!> * <FLOAT>)
                    ABS(<*>)
                    (<BYTEARRAY> + <BYTEARRAY>)
                    (<BYTEARRAY> / <BYTEARRAY>)
                    <math>(<DOUBLE>)
                    <math>(<INT!>)
                    ROUND_TO((double)<INT!> / 7, <small>)
                    """;
            case BIGINTEGER -> """
                    (<*!> + <*>)
                    (<*!> * <LONG>)
                    (<*!> / <*>)
                    (<*!> % 7BI)
                    ((biginteger)<LONG!>)
                    """;
            case BIGDECIMAL -> """
                    (<*!> - <*>)
                    (<*!> * <*>)
                    (<*!> + <INT>)
                    (<*!> / 3.0BD)
                    ((bigdecimal)<LONG!>)
                    ((bigdecimal)<BIGINTEGER!>)
                    """;
            case CHARARRAY -> """
                    ((chararray)<NUMBER!>)
                    ((chararray)<BYTEARRAY>)
                    ((chararray)<BOOLEAN!>)
                    <text>(<*!>)
                    <text>(<*!>)
                    CONCAT(<*!>, <*>)
                    CONCAT(<*>, '-', <*!>)
                    SUBSTRING(<*!>, 0, 9)
                    REPLACE(<*!>, <pattern>, <*>)
                    REGEX_EXTRACT(<*!>, <pattern>, <small>)
                    SPRINTF('%s:%5d', <*!>, <INT>)
                    ToString(<DATETIME!>)
                    ToString(<DATETIME!>, 'yyyy/MM/dd HH:mm Z')
                    """;
            case DATETIME -> """
                    AddDuration(<*!>, 'P1M')
                    SubtractDuration(<*!>, 'PT36H')
                    ToDate((long)<INT!> * 1000L)
                    """;
            case BYTEARRAY, TUPLE, BAG, MAP -> throw new IllegalArgumentException(kind + " has no forms");
        };
    }

    /** The words that a hole in lower case stands for. */
    static String[] words(String hole) {
        return switch (hole) {
            case "compare" -> "== != < <= > >=".split(" ");
            case "small" -> "0 1 2".split(" ");
            case "pattern" ->
                "'a.*' '.*b' '(.)(.*)' '[0-9]+' '(a|b)+' '\\\\s+' '.' '(\\\\w*)(\\\\W?).*' 'a'".split(" ");
            case "part" -> "GetYear GetMonth GetDay GetHour GetMinute GetMilliSecond GetWeek GetWeekYear".split(" ");
            case "unit" -> "Years Months Weeks Days Hours Seconds".split(" ");
            case "math" -> "CEIL FLOOR SQRT CBRT LOG LOG10 ATAN".split(" ");
            case "text" -> "LOWER UPPER TRIM LTRIM RTRIM UCFIRST LCFIRST".split(" ");
            default -> throw new IllegalArgumentException(hole);
        };
    }
}

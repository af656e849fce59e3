package io.pigonspark.parser;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
    @Test
    void aSpanSurvivesParameters() {
        assertEquals(
                """
                s.pig:2:31: error: expected `,`, `)` or `:` but found `y`
                  2 | a = LOAD '$IN' AS ($FIELDS, x y);
                    |                               ^
                """,
                Scripts.error(
                        "%declare IN 'a/much/longer/path'\na = LOAD '$IN' AS ($FIELDS, x y);", "FIELDS=p,q,r,s,t,u"));
    }

    @Test
    void anErrorInsideAMacroShowsTheCallToo() {
        assertEquals("""
                m.pig:2:21: error: `=` does not compare
                  2 |   $o = FILTER $r BY $test;
                    |                     ^^^^^
                s.pig:2:1: in the macro called here
                  2 | b = keep(a, 'n = 1');
                    | ^^^^^^^^^^^^^^^^^^^^^
                hint: write `==`
                """, Scripts.error("IMPORT 'm.pig';\nb = keep(a, 'n = 1');"));
    }

    @Test
    void aMissingSemicolonIsShownWhereItBelongs() {
        assertEquals("""
                s.pig:1:13: error: this statement has no semicolon
                  1 | a = LOAD 'x'
                    |             ^
                hint: end it with `;`
                """, Scripts.error("a = LOAD 'x'\nb = DISTINCT a;"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "b = FILTER a BY ;                 | 17 | expected an expression but found `;`",
                "b = FOREACH a GENERATE x y;       | 26 | expected `,`, `AS` or `;` but found `y`",
                "b = FOREACH a x;                  | 15 | expected `{` or `GENERATE` but found `x`",
                "b = LOAD in.txt;                  | 10 | expected a quoted string but found `in`",
                "b = LOAD \"x\";                   | 10 | unexpected character `\"`",
                "b = LOAD 'x;                      | 10 | this string is not closed on its line",
                "b = LOAD 'x' AS (n:integer);      | 20 | expected a type such as int or chararray but found `integer`",
                "b = LOAD 'x' AS (store :int);     | 18 | `store` is a reserved word",
                "store = LOAD 'x';                 | 1  | `store` is a reserved word",
                "b = FILTR a BY x;                 | 5  | `FILTR` is not an operator",
                "b = FILTER a BY x MATCHES '\\d';  | 27 | `\\d` is not an escape in a string",
                "b = LIMIT a 3000000000;           | 13 | this number is too large for its type",
                "b = FOREACH a GENERATE x > 1;     | 24 | a condition is not a value",
                "b = LOAD '$IN';                   | 11 | the parameter `IN` has no value",
                "b = nothing(a);                   | 5  | there is no macro `nothing`",
            })
    void syntaxErrorsUseTheUsersWords(String script, int column, String message) {
        assertEquals(
                "s.pig:1:" + column + ": error: " + message,
                Scripts.error(script).lines().findFirst().orElseThrow());
    }
}

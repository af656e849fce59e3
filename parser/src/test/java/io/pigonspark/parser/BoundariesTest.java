package io.pigonspark.parser;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BoundariesTest {
    private static final List<String> STATEMENTS = List.of(
            "a = LOAD 'x;y' AS (b:{(n:int)},\n  m:map[]);",
            "b = FOREACH a {\n  c = FILTER b BY n == ';}'; -- };\n  GENERATE c;\n}",
            "DEFINE m(r) RETURNS o {\n  $o = DISTINCT $r;\n}",
            "c = LOAD 'x' USING Loader('{\n  \"a\": 1\n}');",
            "DEFINE cmd `sed 's/a/b/;'`\n  SHIP('x');",
            "b = FILTER a /* ;\n */ BY n\n  == 1;",
            "sql create table t\n  (n int);",
            "%declare N 1",
            "ls data/*",
            "\\d a");

    @Test
    void aStatementIsFinishedAtItsLastLineAndNoSooner() {
        for (String before : STATEMENTS) {
            for (String statement : STATEMENTS) {
                List<String> lines = statement.lines().toList();
                for (int typed = 1; typed <= lines.size(); typed++) {
                    String text = before + "\n" + String.join("\n", lines.subList(0, typed));
                    assertEquals(typed == lines.size(), Boundaries.isFinished(text), text);
                }
            }
        }
    }

    @Test
    void aMistakeDoesNotWaitForMore() {
        for (String text : List.of(
                "dumpp a",
                "lss /tmp",
                "a = LOAD 'x; -- a remark",
                "a = LOAD 'x' AS (b:{t:(n:int));",
                "a = LOAD 'x;",
                "a = LOAD 'x'\ndump a",
                "-- only a remark",
                "")) {
            assertTrue(Boundaries.isFinished(text), text);
        }
    }

    @Test
    void anyBeginningHasAnExpectationAndLexemesInOrder() {
        String script = String.join("\n", STATEMENTS);
        for (int length = 0; length <= script.length(); length++) {
            String text = script.substring(0, length);
            Expectation.after(text.substring(Boundaries.startOfLast(text)));
            int end = 0;
            for (Lexeme lexeme : Lexeme.allOf(text)) {
                assertTrue(lexeme.start() >= end && lexeme.end() > lexeme.start(), text);
                end = lexeme.end();
            }
        }
    }

    @Test
    void theGrammarTellsWhatCanFollow() {
        assertEquals(
                List.of("AS", "PARALLEL", "USING"),
                Expectation.after("a = LOAD 'x' ").keywords());
        assertEquals(
                Set.of(Expectation.Role.FORMAT),
                Expectation.after("STORE a INTO 'x' USING ").roles());
        assertEquals(
                Optional.of("b"), Expectation.after("j = JOIN a BY x, b BY ").input());
        assertEquals(
                Optional.of("(GROUP a BY $KEY)"),
                Expectation.after("t = FOREACH (GROUP a BY $KEY) GENERATE ").input());
        assertTrue(Expectation.after("t = FOREACH g { s = ORDER a BY ").inNestedOperator());
        assertFalse(
                Expectation.after("t = FOREACH g { s = ORDER a BY n; GENERATE ").inNestedOperator());
    }
}

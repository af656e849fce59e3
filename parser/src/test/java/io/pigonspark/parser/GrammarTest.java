package io.pigonspark.parser;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrammarTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "b = STREAM a THROUGH `cut -f 1` AS (x:int);",
                "DEFINE c `run.pl` INPUT(stdin USING PigStreaming(','), 'f') OUTPUT(stdout) SHIP('a', 'b') CACHE('c#d') STDERR('e' LIMIT 3);",
                "b = MAPREDUCE 'job.jar' ('dep.jar') STORE a INTO 'in' LOAD 'out' AS (x) `Main in out`;",
                "b = CUBE a BY CUBE(x, y), ROLLUP(z) PARALLEL 2;",
                "b = RANK a BY x DESC, $1 .. $3 DENSE;",
                "b = SAMPLE a 10.0 / c.total;",
                "ASSERT a BY x > 0, 'positive';",
                "b = FOREACH a GENERATE INVOKE & java.lang.Math.abs(x), INVOKE(s) concat('a');",
                "b = FOREACH a GENERATE com.example.filter.Map\\$Inner(*), ([int])m, (bag{tuple(int, map[])})b, m#null;",
                "b = ORDER a BY (x DESC), * USING my.Comparator;",
                "b = JOIN a BY (x, y) FULL OUTER, c BY $0 .. $1 USING 'skewed' PARTITION BY my.Partitioner;",
                "b = FOREACH (FOREACH a { c = CROSS x, y.(p, q); d = FOREACH c GENERATE *; GENERATE d; }) GENERATE $0;",
                "a = LOAD 'x' USING my.Loader('two\nlines') AS (b:{null:(x)}, m:map[v:int], tuple(), int);",
                "REGISTER lib/*.jar -- no comment opens in a glob */",
                "REGISTER 'udfs.py' USING jython AS udfs;",
                "explain -brief -script other.pig a",
                "set = LOAD 'a verb is an alias where it is assigned';",
                "store_1 = FILTER a BY x MATCHES 'a' AND NOT (y IS NULL OR z IN (1, -2L));",
            })
    void readsOneStatement(String script) {
        assertEquals(1, Scripts.read(script).size());
    }

    @Test
    void aFileAsWindowsSavesItReadsAsTheCleanOne() {
        List<Statement> statements = Scripts.read("\uFEFF%default N 2\r\nSET k v\r\nb = LIMIT a $N;\r\n\r\ndump b\r\n");
        assertEquals(
                List.of("SET k v", "b = LIMIT a $N;", "dump b"),
                statements.stream().map(statement -> statement.span().text()).toList());
    }

    @Test
    void thousandsOfConditionsNeedNoDeepStack() {
        String conditions = IntStream.range(0, 5000).mapToObj(i -> "x == " + i).collect(Collectors.joining(" OR "));
        assertEquals(1, Scripts.read("b = FILTER a BY " + conditions + ";").size());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "%declare X d  | X=p     | d",
                "%default X d  | X=p     | p",
                "%default X `a $Y` | Y=p | output of a p",
                "-- $NOTHING   | X=a=b   | a=b",
                "/* $NOTHING */ | X='\\$Y' | $Y",
            })
    void parametersRankAsInPig(String firstLine, String assignment, String path) {
        Statement.Assign load = (Statement.Assign)
                Scripts.read(firstLine + "\na = LOAD '$X';", assignment).get(0);
        assertEquals(path, ((Operator.Load) load.operator()).location().path());
    }
}

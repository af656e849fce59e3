package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the cases for ORC and Parquet cannot show: the work that the reader is spared, and damaged files. */
class ColumnarIT {
    private static final String ORC = "OrcStorage, OrcStorage";
    private static final String PARQUET = "parquet.pig.ParquetStorer, parquet.pig.ParquetLoader";

    private static void store(String storer) throws IOException {
        Product.files("in.txt", "ann\t31\t1.5\tx\nbob\t25\t2.5\ty\n");
        Product.Run run = Product.run("-x", "local", "-e", """
                a = LOAD 'in.txt' AS (name:chararray, age:int, score:double, unread:chararray);
                STORE a INTO 'data' USING %s();
                """.formatted(storer));
        assertEquals(0, run.exit(), run.err());
    }

    @ParameterizedTest
    @CsvSource({ORC, PARQUET})
    void columnsAndFiltersReachTheReader(String storer, String loader) throws IOException {
        store(storer);
        String plan = Product.run(
                        "-Dspark.sql.maxMetadataStringLength=1000", "-x", "local", "-e", """
                a = LOAD 'data' USING %s();
                b = FOREACH (FILTER a BY age > 30 AND name == 'ann') GENERATE score;
                EXPLAIN b;
                """.formatted(loader))
                .out();
        assertTrue(plan.matches("(?s).*PushedFilters: \\[[^]]*GreaterThan\\(age,30\\).*"), plan);
        assertTrue(plan.matches("(?s).*PushedFilters: \\[[^]]*EqualTo\\(name,ann\\).*"), plan);
        assertTrue(plan.contains("ReadSchema: struct<name:string,age:int,score:double>"), plan);
    }

    @ParameterizedTest
    @CsvSource({ORC, PARQUET})
    void aFileThatIsCutShortIsNamed(String storer, String loader) throws IOException {
        store(storer);
        Path part = Result.filesIn(Product.WORK.resolve("data")).stream()
                .filter(file -> file.getFileName().toString().startsWith("part-"))
                .findFirst()
                .orElseThrow();
        byte[] whole = Files.readAllBytes(part);
        Files.write(part.resolveSibling("part-cut"), Arrays.copyOf(whole, whole.length / 2));
        Product.Run run = Product.run("-x", "local", "-e", "a = LOAD 'data' USING " + loader + "(); DUMP a;");
        assertTrue(run.err().contains("error: cannot read file:$PWD/data/part-cut as "), run.err());
        assertFalse(run.err().contains("\n\tat "), run.err());
        assertEquals("", run.out());
    }

    /** New York's clocks skip from 2:00 to 3:00 on this day. */
    @Test
    void orcKeepsATimeThatTheMachinesClocksSkip() throws IOException {
        String rows =
                "2024-03-10T02:30:00.000Z\t1\ttrue\t2.5\té\t1.5\t{(1,a)}\t[k#1]\n1969-07-20T20:17:40.000Z\t\t\t\t\t\t\t\n";
        Product.files("in.txt", rows);
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            Product.Run run = Product.run("-Dpig.datetime.default.tz=UTC", "-x", "local", "-e", """
                    a = LOAD 'in.txt' AS (at:datetime, n:int, ok:boolean, x:float, s:chararray, d:bigdecimal, b:{(i:long, t:chararray)}, m:map[int]);
                    STORE a INTO 'orc' USING OrcStorage();
                    exec;
                    STORE (LOAD 'orc' USING OrcStorage()) INTO 'out';
                    b = FOREACH (LOAD 'orc' USING OrcStorage()) GENERATE GetHour(at), s;
                    DUMP b;""");
            assertEquals("(2,é)\n(20,)\n", run.out(), run.err());
        } finally {
            TimeZone.setDefault(before);
        }
        assertEquals(rows, Files.readString(Product.WORK.resolve("out/part-m-00000")));
    }
}

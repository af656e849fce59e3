package io.pigonspark.servers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ORC and Parquet files that Apache Pig, this jar and Spark wrote give the same schema and rows here and in Pig. */
class ColumnarInterchangeIT {
    private static final String PARQUET_LOADER = "org.apache.parquet.pig.ParquetLoader";

    private static final String STORES = """
            a = LOAD '$DIR/in.txt' AS (b:boolean, i:int, l:long, f:float, d:double, s:chararray, raw:bytearray,
                t:(s:chararray, n:int), pairs:{p:(s:chararray, n:long)}, ones:{(n:int)}, m:[int],
                time:datetime, exact:bigdecimal);
            STORE a INTO '$DIR/WRITER.orc' USING OrcStorage();
            STORE a INTO '$DIR/WRITER-snappy.orc' USING OrcStorage('-c SNAPPY -k');
            b = FOREACH a GENERATE b..m;
            STORE b INTO '$DIR/WRITER.parquet' USING org.apache.parquet.pig.ParquetStorer();
            """;

    /** Types that Pig's storers never write. */
    private static final String FOREIGN = """
            SELECT 1Y AS tiny, 2S AS small, 12.50BD AS price, 1234567890123456789012.50BD AS wide,
                DATE'2024-02-29' AS day, TIMESTAMP'2024-02-29 12:30:45.123456' AS time, array(1, NULL) AS list,
                array(named_struct('x', 1, 'y', 'p')) AS structs, map('k', array('v')) AS lists
            UNION ALL SELECT NULL, NULL, NULL, NULL, DATE'0001-01-01', NULL, NULL, NULL, NULL
            """;

    private static final List<String> FILES = List.of(
            "pig.orc",
            "pig-snappy.orc",
            "pig.parquet",
            "ours.orc",
            "ours-snappy.orc",
            "ours.parquet",
            "spark.orc",
            "spark.parquet");

    private static Scripts scripts;
    private static String printedByPig;

    @BeforeAll
    static void writeFiles(@TempDir Path folder) throws Exception {
        scripts = new Scripts(folder);
        scripts.input("in.txt", """
                true|1|5000000000|1.5|2.25|größe 🐷|raw|(a,2)|{(x,1),(y,)}|{(7),(8)}|[k#1]|2024-02-29T12:30:45.123Z|1.500
                false|-2147483648|0|NaN|1.0E-300| |12|(,)|{}|{}|[]|1500-03-01T00:00:00.000Z|-100
                |||||||||||0001-01-01T00:00:00.000Z|
                ||||||||||||
                """);
        scripts.ours(STORES.replace("WRITER", "ours")).output();
        SparkSession spark = SparkSession.active().newSession();
        spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
        Dataset<Row> foreign = spark.sql(FOREIGN).coalesce(1);
        foreign.write().option("compression", "zlib").orc(folder + "/spark.orc");
        foreign.write().parquet(folder + "/spark.parquet");
        String reads = FILES.stream().map(ColumnarInterchangeIT::read).collect(Collectors.joining());
        printedByPig = scripts.pig(STORES.replace("WRITER", "pig") + "exec;\n" + reads, "parquet", "orc")
                .output();
    }

    private static String read(String file) {
        return "r = LOAD '$DIR/%s' USING %s(); DESCRIBE r; DUMP r;\n"
                .formatted(file, file.endsWith("orc") ? "OrcStorage" : PARQUET_LOADER);
    }

    private static String readByPig(String file) {
        return printedByPig.split("(?m)^(?=r: )", -1)[FILES.indexOf(file)];
    }

    @ParameterizedTest
    @ValueSource(strings = {"pig.orc", "pig-snappy.orc", "pig.parquet", "spark.orc", "spark.parquet"})
    void othersFilesOpenHereAsInPig(String file) throws Exception {
        assertEquals(readByPig(file), scripts.ours(read(file)).output());
    }

    @ParameterizedTest
    @ValueSource(strings = {".orc", "-snappy.orc", ".parquet"})
    void ourFilesOpenInPigAsItsOwnDo(String kind) {
        assertTrue(readByPig("pig" + kind).contains("größe 🐷"), printedByPig);
        assertEquals(readByPig("pig" + kind), readByPig("ours" + kind));
    }
}

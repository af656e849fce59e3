package io.pigonspark.servers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HCatLoader and HCatStorer on a Hive metastore, beside Apache Pig with the real HCatalog. */
class HCatalogIT {
    private static final String SOURCES = """
            CREATE TABLE types (b boolean, t tinyint, sm smallint, i int, l bigint, f float, d double, s string,
                c char(4), v varchar(3), bin binary, dec decimal(6,2), day date, ts timestamp) STORED AS TEXTFILE;
            INSERT INTO types VALUES
                (true, 1, 2, 3, 4, 1.5, 2.5, 'größe', 'ab', 'abc', X'726177', 12.50, DATE'2024-02-29',
                    TIMESTAMP'2024-02-29 12:30:45.123456'),
                (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
            CREATE TABLE nested (id int, st struct<a:int,b:string>, list array<int>,
                structs array<struct<x:int,y:string>>, m map<string,int>) STORED AS ORC TBLPROPERTIES ('orc.compress'='ZLIB');
            INSERT INTO nested VALUES
                (1, named_struct('a', 1, 'b', 'x'), array(1, 2), array(named_struct('x', 1, 'y', 'p')), map('k', 1)),
                (2, NULL, NULL, NULL, NULL);
            CREATE TABLE sales (item string, n int) PARTITIONED BY (day string, hour int) STORED AS TEXTFILE;
            INSERT INTO sales PARTITION (day='2024-01-01', hour=1) VALUES ('a', 1), ('b', 2);
            INSERT INTO sales PARTITION (day='2024-01-02', hour=2) VALUES ('c', 3);
            CREATE TABLE sealed (item string) STORED AS TEXTFILE TBLPROPERTIES ('immutable'='true');
            INSERT INTO sealed VALUES ('a')
            """;

    private static final String TARGETS = """
            CREATE DATABASE WRITER;
            CREATE TABLE WRITER.types LIKE types;
            CREATE TABLE WRITER.nested LIKE nested;
            CREATE TABLE WRITER.sales LIKE sales;
            CREATE TABLE WRITER.prices (s string, dec decimal(6,2), ts timestamp) STORED AS PARQUET;
            CREATE TABLE WRITER.narrow (t tinyint, v varchar(3), dec decimal(4,1), day date) STORED AS TEXTFILE
            """;

    private static final String READS = """
            types = LOAD 'types' USING Loader; DESCRIBE types; DUMP types;
            nested = LOAD 'default.nested' USING Loader; DESCRIBE nested; DUMP nested;
            sales = LOAD 'sales' USING Loader; DESCRIBE sales;
            some = FILTER sales BY day >= '2024-01-01' AND hour < 2 AND n > 1; DUMP some;
            """;

    private static final String WRITES = """
            STORE types INTO 'WRITER.types' USING Storer;
            STORE nested INTO 'WRITER.nested' USING Storer;
            fixed = FOREACH sales GENERATE item, n;
            STORE fixed INTO 'WRITER.sales' USING org.apache.hive.hcatalog.pig.HCatStorer('day=2024-02-01, hour=5');
            wide = LOAD '$DIR/wide.txt' AS (t:int, v:chararray, dec:bigdecimal, day:datetime);
            STORE wide INTO 'WRITER.narrow' USING Storer;
            exec;
            again = FOREACH some GENERATE item, n;
            STORE again INTO 'WRITER.sales' USING org.apache.hive.hcatalog.pig.HCatStorer('day=2024-02-01, hour=5');
            exec;
            dynamic = FOREACH sales GENERATE item, day, hour;
            STORE dynamic INTO 'WRITER.sales' USING Storer;
            exec;
            """;

    private static Scripts scripts;
    private static Metastore metastore;
    private static Run pig;
    private static Run ours;

    @BeforeAll
    static void runBoth(@TempDir Path folder) throws Exception {
        scripts = new Scripts(folder);
        metastore = new Metastore(scripts);
        metastore.sql(SOURCES);
        metastore.sql(TARGETS.replace("WRITER", "pig"));
        metastore.sql(TARGETS.replace("WRITER", "ours"));
        scripts.input("wide.txt", """
                127|abc|123.4|2024-02-29T00:00:00.000Z
                128|abcd|1234.5|2024-02-29T12:00:00.000Z
                -129|x|0.25|
                """);
        ours = run(READS + WRITES.replace("WRITER", "ours")
                + "STORE (FOREACH types GENERATE s, dec, ts) INTO 'ours.prices' USING Storer;");
        String readsOurs = """
                orc = LOAD 'ours.nested' USING Loader; STORE orc INTO '$DIR/orc';
                parquet = LOAD 'ours.prices' USING Loader; STORE parquet INTO '$DIR/parquet';
                """;
        pig = scripts.pig(preamble() + READS + WRITES.replace("WRITER", "pig") + readsOurs, "hcatalog");
    }

    private static String preamble() {
        return metastore.setting() + """
                DEFINE Loader org.apache.hive.hcatalog.pig.HCatLoader();
                DEFINE Storer org.apache.hive.hcatalog.pig.HCatStorer();
                """;
    }

    private static Run run(String script) throws IOException {
        return scripts.ours(preamble() + script);
    }

    @Test
    void loadsPigsSchemasAndRows() {
        assertTrue(pig.output().contains("(b,2,2024-01-01,1)"), pig.out());
        // The Parquet inside Hive logs to standard output.
        assertEquals(
                pig.rows().stream()
                        .filter(line -> !line.contains("org.apache.parquet"))
                        .toList(),
                ours.rows());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT b, t, sm, i, l, f, d, s, c, v, hex(bin), dec, day, ts FROM %s.types",
                "SELECT to_json(struct(*)) FROM %s.nested",
                "SELECT * FROM %s.sales",
                "SHOW PARTITIONS %s.sales",
                "SELECT * FROM %s.narrow"
            })
    void storesWhatPigStores(String query) {
        List<String> stored = metastore.sql(query.formatted("pig"));
        assertFalse(stored.isEmpty(), query);
        assertEquals(stored, metastore.sql(query.formatted("ours")), ours.err());
    }

    @Test
    void pigReadsWhatWeStored() throws IOException {
        assertEquals(List.of("1\t(1,x)\t{(1),(2)}\t{(1,p)}\t[k#1]", "2\t\t\t\t"), scripts.rowsIn("orc"));
        assertEquals(List.of("\t\t", "größe\t12.5\t2024-02-29T12:30:45.123Z"), scripts.rowsIn("parquet"));
    }

    @Test
    void theOldPackageWorksToo() throws IOException {
        metastore.sql("CREATE TABLE old (item string) STORED AS PARQUET");
        Run run = run("""
                a = LOAD 'sealed' USING org.apache.hcatalog.pig.HCatLoader();
                STORE a INTO 'old' USING org.apache.hcatalog.pig.HCatStorer();
                b = LOAD 'default.old' USING org.apache.hcatalog.pig.HCatLoader();
                STORE b INTO '$DIR/old';
                """);
        assertTrue(run.err().contains("Stored 1 record in old"), run.err());
        assertEquals(List.of("a"), scripts.rowsIn("old"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "day == '2024-01-01'",
                "hour < 2 AND n > 0",
                "day < '2024-01-02' OR hour == 7",
                "day IN ('2024-01-01', 'x')",
                "day MATCHES '.*-01'"
            })
    void aFilterKeepsOtherPartitionsFromBeingRead(String condition) throws IOException {
        Path broken = Files.createDirectories(scripts.folder().resolve("broken"));
        Files.writeString(broken.resolve("part"), "no ORC file");
        metastore.sql("""
                DROP TABLE IF EXISTS pruned;
                CREATE EXTERNAL TABLE pruned (n int) PARTITIONED BY (day string, hour int) STORED AS ORC LOCATION '%s-%d';
                INSERT INTO pruned PARTITION (day='2024-01-01', hour=1) VALUES (1);
                ALTER TABLE pruned ADD PARTITION (day='2024-01-02', hour=2) LOCATION '%1$s'
                """.formatted(broken, condition.hashCode()));
        String script = "a = LOAD 'pruned' USING Loader; b = FILTER a BY %s; DUMP b;";
        assertEquals(
                List.of("(1,2024-01-01,1)"), run(script.formatted(condition)).rows());
        run(script.formatted("n > 0")).failedWith("Malformed ORC file");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "a = LOAD 'absent' USING Loader; DUMP a;|cannot load 'absent': the catalog has no such table",
                "a = LOAD 'nowhere.sales' USING Loader; DUMP a;|the catalog has no such table",
                "a = LOAD '/a/path' USING Loader; DUMP a;|'/a/path' is not the name of a table",
                "STORE sales INTO 'absent' USING Storer;|cannot store into 'absent': the catalog has no such table",
                "STORE (FOREACH sales GENERATE item) INTO 'sealed' USING Storer;|'sealed' is immutable",
                "STORE (FOREACH sales GENERATE item, day) INTO 'sales' USING Storer;|column `hour` gets no value",
                "STORE (FOREACH sales GENERATE n AS m) INTO 'types' USING Storer;|the table has no column `m`",
                "STORE (FOREACH sales GENERATE n AS s) INTO 'types' USING Storer;|`s` is int, but its column is string",
                "STORE sales INTO 'sales' USING org.apache.hcatalog.pig.HCatStorer('week=1');|not partitioned by `week`",
                "STORE sales INTO 'sales' USING org.apache.hcatalog.pig.HCatStorer('day');|'day' does not give a partition",
                "STORE (FOREACH sales GENERATE item, day) INTO 'sales' USING org.apache.hcatalog.pig.HCatStorer('hour=x');|cannot store into 'sales'",
                "STORE (FOREACH sales GENERATE n + 300 AS t) INTO 'types'"
                        + " USING org.apache.hcatalog.pig.HCatStorer('', '', '-onOutOfRangeValue Throw');|does not fit in tinyint"
            })
    void refusesWhatItCannotDo(String statements, String cause) throws IOException {
        run("sales = LOAD 'sales' USING Loader;\n" + statements).failedWith(cause);
        assertEquals(
                List.of("2|3|1"),
                metastore.sql(
                        "SELECT (SELECT count(*) FROM types), (SELECT count(*) FROM sales), count(*) FROM sealed"));
    }
}

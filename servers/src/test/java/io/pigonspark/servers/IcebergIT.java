package io.pigonspark.servers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Iceberg tables in a Hive metastore, through HCatLoader and HCatStorer and through SparkStorage. */
class IcebergIT {
    private static Scripts scripts;
    private static Metastore metastore;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        scripts = new Scripts(folder);
        metastore = new Metastore(scripts);
        metastore.sql("""
                SET spark.sql.catalog.lake=org.apache.iceberg.spark.SparkCatalog;
                SET spark.sql.catalog.lake.uri=%s;
                SET `spark.sql.catalog.lake.cache-enabled`=false;
                CREATE DATABASE lake.shop
                """.formatted(metastore.uri()));
        scripts.input("sales.txt", """
                a|1|2024-01-01T10:00:00.000Z|fr
                b|2|2024-01-02T10:00:00.000Z|de
                """);
    }

    private static Run run(String script) throws IOException {
        String catalog = """
                SET spark.sql.catalog.lake org.apache.iceberg.spark.SparkCatalog;
                SET spark.sql.catalog.lake.uri '%s';
                """.formatted(metastore.uri());
        return scripts.ours(metastore.setting() + catalog + """
                DEFINE Loader org.apache.hive.hcatalog.pig.HCatLoader();
                sales = LOAD '$DIR/sales.txt' AS (item:chararray, n:int, time:datetime, country:chararray);
                """ + script);
    }

    /** The tests' metastore has no tables for Hive's locks. */
    private static void create(String table, String partitions) {
        metastore.sql("""
                CREATE TABLE lake.shop.%s (item string, n int, time timestamp, country string)
                PARTITIONED BY (%s) TBLPROPERTIES ('engine.hive.lock-enabled'='false')
                """.formatted(table, partitions));
    }

    @Test
    void hCatStorerFillsFixedAndDynamicPartitions() throws IOException {
        create("parts", "country, days(time)");
        run("""
                STORE sales INTO 'lake.shop.parts' USING org.apache.hive.hcatalog.pig.HCatStorer();
                some = FOREACH sales GENERATE time, item;
                STORE some INTO 'lake.shop.parts' USING org.apache.hive.hcatalog.pig.HCatStorer('country=it');
                """).output();
        assertEquals(
                List.of("a|1|fr", "a|null|it", "b|2|de", "b|null|it"),
                metastore.sql("SELECT item, n, country FROM lake.shop.parts"));
        assertEquals(List.of("4"), metastore.sql("SELECT count(*) FROM lake.shop.parts.partitions"));
    }

    @Test
    void hCatLoaderHandsItsFilterToIceberg() throws IOException {
        create("filtered", "country");
        metastore.sql("""
                INSERT INTO lake.shop.filtered
                VALUES ('a', 1, TIMESTAMP'2024-01-01 10:00:00', 'fr'), ('b', 2, NULL, 'de')
                """);
        String script = "a = LOAD 'lake.shop.filtered' USING Loader; b = FILTER a BY country == 'fr';\n";
        assertEquals(
                "b: {item: chararray,n: int,time: datetime,country: chararray}\n(a,1,2024-01-01T10:00:00.000Z,fr)\n",
                run(script + "DESCRIBE b; DUMP b;").output());
        String plan = run(script + "EXPLAIN b;").output();
        assertTrue(plan.matches("(?s).*BatchScan[^\n]*filters=[^\n]*country = 'fr'.*"), plan);
    }

    @Test
    void aTableInTheSessionCatalogKeepsItsPlainName() throws IOException {
        create("plain", "country");
        Run run = run("""
                SET spark.sql.catalog.spark_catalog org.apache.iceberg.spark.SparkSessionCatalog;
                SET spark.sql.catalog.spark_catalog.uri '%s';
                STORE sales INTO 'shop.plain' USING org.apache.hive.hcatalog.pig.HCatStorer();
                a = LOAD 'shop.plain' USING Loader;
                b = FOREACH a GENERATE item, country;
                DUMP b;
                """.formatted(metastore.uri()));
        assertEquals(List.of("(a,fr)", "(b,de)"), run.rows());
    }

    @Test
    void sparkStorageAppendsAndTravelsInTime() throws IOException {
        create("history", "country");
        String append = "STORE sales INTO 'lake.shop.history' USING SparkStorage('iceberg', 'mode=append');\n";
        run(append).output();
        String first = metastore
                .sql("SELECT snapshot_id FROM lake.shop.history.snapshots")
                .get(0);
        Run run = run(append + """
                now = LOAD 'lake.shop.history' USING SparkStorage('iceberg');
                before = LOAD 'lake.shop.history' USING SparkStorage('iceberg', 'versionAsOf=%s');
                a = FOREACH (GROUP now ALL) GENERATE 'now', COUNT(now); DUMP a;
                b = FOREACH (GROUP before ALL) GENERATE 'before', COUNT(before); DUMP b;
                """.formatted(first));
        assertEquals("(now,4)\n(before,2)\n", run.output());
    }
}

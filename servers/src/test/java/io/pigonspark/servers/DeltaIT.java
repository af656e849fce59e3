package io.pigonspark.servers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Delta tables through SparkStorage. */
class DeltaIT {
    private Scripts scripts;

    @BeforeEach
    void writeInput(@TempDir Path folder) throws IOException {
        scripts = new Scripts(folder);
        scripts.input("sales.txt", """
                a|1|{(x)}|fr
                b|2|{}|de
                """);
    }

    private Run run(String script) throws IOException {
        return scripts.ours("""
                SET spark.sql.extensions io.delta.sql.DeltaSparkSessionExtension;
                SET spark.sql.catalog.spark_catalog org.apache.spark.sql.delta.catalog.DeltaCatalog;
                SET spark.databricks.delta.snapshotPartitions 1;
                sales = LOAD '$DIR/sales.txt' AS (item:chararray, n:int, tags:{(tag:chararray)}, country:chararray);
                """ + script);
    }

    @Test
    void createsAppendsOverwritesAndTravelsInTime() throws IOException {
        Run run = run("""
                STORE sales INTO '$DIR/t' USING SparkStorage('delta', 'partitionBy=country');
                exec;
                STORE sales INTO '$DIR/t' USING SparkStorage('delta', 'mode=append');
                exec;
                t = LOAD '$DIR/t' USING SparkStorage('delta');
                french = FOREACH (FILTER t BY country == 'fr') GENERATE item, n * 10 AS n, tags, country;
                STORE french INTO '$DIR/t' USING SparkStorage('delta', 'mode=overwrite', 'replaceWhere=country = "fr"');
                """);
        assertTrue(run.err().contains("Stored 2 records"), run.err());
        assertTrue(Files.exists(scripts.folder().resolve("t/_delta_log/00000000000000000002.json")), run.err());
        assertTrue(Files.isDirectory(scripts.folder().resolve("t/country=de")));
        assertEquals(
                List.of("(a,10,{(x)},fr)", "(a,10,{(x)},fr)", "(b,2,{},de)", "(b,2,{},de)"),
                run("t = LOAD '$DIR/t' USING SparkStorage('delta'); DUMP t;").rows());
        assertEquals(
                List.of("(a,1,{(x)},fr)", "(b,2,{},de)"),
                run("t = LOAD '$DIR/t' USING SparkStorage('delta', 'versionAsOf=0'); DUMP t;")
                        .rows());
    }

    @Test
    void namesWhatDeltaRefuses() throws IOException {
        run("t = LOAD '$DIR' USING SparkStorage('delta'); DUMP t;").failedWith("Delta");
        run("""
                STORE sales INTO '$DIR/t' USING SparkStorage('delta');
                exec;
                other = FOREACH sales GENERATE item AS name;
                STORE other INTO '$DIR/t' USING SparkStorage('delta', 'mode=append');
                """).failedWith("mismatch");
        assertEquals(
                2,
                run("t = LOAD '$DIR/t' USING SparkStorage('delta'); DUMP t;")
                        .rows()
                        .size());
    }
}

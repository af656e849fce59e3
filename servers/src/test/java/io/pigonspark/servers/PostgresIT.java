package io.pigonspark.servers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PostgreSQL through SparkStorage and through piggybank's DBStorage. The scripts REGISTER its driver. */
class PostgresIT {
    private static final String COLUMNS =
            "(id int PRIMARY KEY, name text, big bigint, share float8, ok boolean, seen timestamptz)";
    private static final List<String> PEOPLE =
            List.of("1|größe|5000000000|0.5|t|2024-02-29 12:30:45.123+00", "2|NULL|NULL|NULL|NULL|NULL");

    private static Postgres postgres;
    private static Scripts scripts;

    @BeforeAll
    static void start(@TempDir Path server, @TempDir Path folder) throws Exception {
        postgres = new Postgres(server);
        scripts = new Scripts(folder);
        scripts.input("people.txt", """
                1|größe|5000000000|0.5|true|2024-02-29T12:30:45.123Z
                2|||||
                """);
    }

    @AfterAll
    static void stop() throws Exception {
        postgres.stop();
    }

    private static String filled(String script) {
        return ("""
                REGISTER $JARS/postgresql/*.jar;
                people = LOAD '$DIR/people.txt' AS (id:int, name:chararray, big:long, share:double, ok:boolean, seen:datetime);
                """ + script)
                .replace("$JDBC", "'jdbc', 'url=$URL', 'user=$USER', 'password=$PASSWORD'")
                .replace("$DB", "org.apache.pig.piggybank.storage.DBStorage('org.postgresql.Driver', '$URL', '$USER'")
                .replace("$URL", postgres.url())
                .replace("$USER", Postgres.USER)
                .replace("$PASSWORD", Postgres.PASSWORD);
    }

    /** No run may show the password or log it. */
    private static Run run(String script) throws IOException {
        Run run = scripts.ours(filled(script));
        for (String shown : List.of(run.out(), run.err(), Files.readString(scripts.log()))) {
            assertEquals(
                    List.of(),
                    shown.lines()
                            .filter(line -> line.contains(Postgres.PASSWORD))
                            .toList());
        }
        return run;
    }

    @Test
    void sparkStorageCreatesATableAndAddsToIt() throws Exception {
        Run run = run("""
                SPLIT people INTO one IF id == 1, two OTHERWISE;
                STORE one INTO 'made' USING SparkStorage($JDBC);
                STORE two INTO 'made' USING SparkStorage($JDBC, 'mode=append');
                """);
        assertTrue(run.err().contains("Stored 1 record in made"), run.err());
        assertEquals(PEOPLE, postgres.sql("SELECT id, name, big, share, ok, seen::timestamptz FROM made"));
        run("STORE people INTO 'made' USING SparkStorage($JDBC);").failedWith("already exists");
    }

    @Test
    void sparkStorageCanOverwriteTheTableThatItReads() throws Exception {
        postgres.sql("CREATE TABLE counts AS SELECT generate_series(1, 3) AS n");
        run("""
                a = LOAD 'counts' USING SparkStorage($JDBC);
                b = FOREACH a GENERATE n * 2 AS n;
                STORE b INTO 'counts' USING SparkStorage($JDBC, 'mode=overwrite');
                """).output();
        assertEquals(List.of("2", "4", "6"), postgres.sql("SELECT * FROM counts"));
    }

    @Test
    void theDatabaseIsSentTheFilterAndTheColumns() throws Exception {
        postgres.sql("""
                CREATE TABLE stock (id int, price numeric(6,2), since date, tags text[], unread text);
                INSERT INTO stock VALUES (1, 1.50, '2024-02-29', '{a,b}', 'x'), (7, 12.50, '2024-03-01', '{c}', 'y')
                """);
        Run run = run("""
                a = LOAD 'stock' USING SparkStorage($JDBC);
                b = FOREACH (FILTER a BY id > 5) GENERATE price, since, tags;
                DESCRIBE b;
                DUMP b;
                EXPLAIN b;
                """);
        assertEquals(
                List.of(
                        "b: {price: bigdecimal,since: datetime,tags: {(chararray)}}",
                        "(12.50,2024-03-01T00:00:00.000Z,{(c)})"),
                run.output().lines().limit(2).toList());
        assertTrue(postgres.log()
                .matches("(?s).*SELECT \"price\",\"since\",\"tags\" FROM stock +WHERE [^\n]*\"id\" > 5.*"));
    }

    @Test
    void sparkStorageRunsAQuery() throws IOException {
        assertEquals(
                "(42)\n",
                run("a = LOAD 'answer' USING SparkStorage($JDBC, 'query=SELECT 6 * 7 AS n'); DUMP a;")
                        .output());
    }

    @Test
    void dbStorageInsertsWhatItDoesInPig() throws Exception {
        postgres.sql("CREATE TABLE by_us %1$s; CREATE TABLE by_pig %1$s".formatted(COLUMNS));
        String piggybank =
                Run.of(new ProcessBuilder(Scripts.PIG, "--home")).output().strip() + "/udfs/piggybank.jar";
        String script = """
                REGISTER %s;
                STORE people INTO 'unused' USING $DB, '$PASSWORD', 'INSERT INTO %s VALUES (?, ?, ?, ?, ?, ?)');
                """;
        run(script.formatted(piggybank, "by_us")).output();
        scripts.pig(filled(script.formatted(piggybank, "by_pig"))).output();
        assertEquals(PEOPLE, postgres.sql("SELECT * FROM by_pig"));
        assertEquals(PEOPLE, postgres.sql("SELECT * FROM by_us"));
    }

    @Test
    void aTaskOfDbStorageThatFailsInsertsNothing() throws Exception {
        postgres.sql("CREATE TABLE taken %s; INSERT INTO taken VALUES (2)".formatted(COLUMNS));
        run("STORE people INTO 'unused' USING $DB, '$PASSWORD', 'INSERT INTO taken VALUES (?, ?, ?, ?, ?, ?)');")
                .failedWith("duplicate key value");
        assertEquals(List.of("2"), postgres.sql("SELECT id FROM taken"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "a = LOAD 'absent' USING SparkStorage($JDBC); DUMP a;|absent",
                "a = LOAD 't' USING SparkStorage($JDBC, 'user=other'); DUMP a;|password authentication failed",
                "a = LOAD 't' USING SparkStorage('jdbc', 'url=$URL?user=other&password=$PASSWORD'); DUMP a;|password authentication failed",
                "a = LOAD 't' USING SparkStorage('jdbc', 'url=jdbc:unknown:db?password=$PASSWORD'); DUMP a;|No suitable driver",
                "a = LOAD 't' USING SparkStorage($JDBC, 'query=SELECT 1 / (random() * 0)::int AS n'); DUMP a;|division by zero",
                "STORE people INTO 't' USING SparkStorage($JDBC, 'mode=upsert');|has no mode 'upsert'",
                "STORE people INTO 'x' USING $DB, 'not-$PASSWORD', 'SELECT 1');|password authentication failed",
                "STORE people INTO 'x' USING $DB, '$PASSWORD', 'SELECT 1', 'many');|many",
                "STORE people INTO 'x' USING $DB, '$PASSWORD', 'SELECT 1', '1', 'too many');|DBStorage",
                "STORE people INTO 'x' USING org.apache.pig.piggybank.storage.DBStorage('org.postgresql.Driver',"
                        + " 'jdbc:unknown:db?password=$PASSWORD', 'SELECT 1');|No suitable driver"
            })
    void anErrorNamesItsCauseAndNoPassword(String statements, String cause) throws IOException {
        Run run = run(statements).failedWith(cause);
        assertFalse(run.err().contains("pig-on-spark failed with"), run.err());
    }
}

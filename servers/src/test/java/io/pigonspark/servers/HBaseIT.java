package io.pigonspark.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** HBaseStorage on a real HBase, beside Apache Pig. Each stores into a table of its own, and loads the other's. */
class HBaseIT {
    private static final String STORAGE = "org.apache.pig.backend.hadoop.hbase.HBaseStorage";

    private static final String STORES = """
            a = LOAD '$DIR/people.txt' AS (key:chararray, time:long, gone:boolean, name:chararray, age:int, tags:[]);
            STORE a INTO 'hbase://TABLE' USING STORAGE('info:name info:age tags:*', '-includeTimestamp -includeTombstone');
            exec;
            b = FOREACH (FILTER a BY key == 'k1') GENERATE key, age * 1000L;
            STORE b INTO 'TABLE' USING STORAGE('info:days', '-caster HBaseBinaryConverter');
            exec;
            """;

    /** What follows the function's name in each LOAD. */
    private static final List<String> LOADS = List.of(
            "('info:name info:age tags:*', '-loadKey true')",
            "('info:name,info:age') AS (name:chararray, age:int); r = FOREACH r GENERATE age + 1",
            "('info:name', '-loadKey -gt k1 -lte k4')",
            "('info:name', '-loadKey -gte k2 -lt k4')",
            "('info:name', '-loadKey -limit 1')",
            "('info:name', '-loadKey -regex k[15]')",
            "('info:name', '-loadKey -minTimestamp 20 -maxTimestamp 40')",
            "('tags:a* info:age', '-loadKey')",
            "('tags:a* info:age') AS (tags:[], age:int); r = FOREACH (GROUP r ALL) GENERATE COUNT_STAR(r)",
            "('info:days', '-caster HBaseBinaryConverter') AS (days:long)");

    private static Scripts scripts;
    private static Process server;
    private static String settings;

    @BeforeAll
    static void storeWithBoth(@TempDir Path folder, @TempDir Path data) throws Exception {
        scripts = new Scripts(folder);
        start(data);
        scripts.input("people.txt", """
                k1|10|false|ann|31|[a1#x,a2#y,b#z]
                k2|20|false|größe||[]
                k3|30|false|cat|25|[b#w]
                k4|40|false|dan|40|
                k5|50|false|eve|52|[a1#v]
                k6|60|false|gone|1|[]
                k6|70|true|||
                """);
        run(STORES.replace("TABLE", "ours")).output();
        scripts.pig(filled(STORES.replace("TABLE", "pigs") + loads("ours", "pig")), "hbase")
                .output();
        run(loads("pigs", "ours")).output();
    }

    private static void start(Path data) throws IOException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + Scripts.JARS.resolve("hbase") + "/*",
                HBaseServer.class.getName(),
                "ours",
                "pigs"));
        Path log = data.resolve("server.log");
        server = new ProcessBuilder(command)
                .directory(data.toFile())
                .redirectError(log.toFile())
                .start();
        String port = server.inputReader(UTF_8)
                .lines()
                .filter(line -> line.matches("\\d+"))
                .findFirst()
                .orElse(null);
        assertNotNull(port, Files.readString(log));
        settings = """
                SET hbase.zookeeper.quorum '127.0.0.1';
                SET hbase.zookeeper.property.clientPort %s;
                """.formatted(port);
    }

    @AfterAll
    static void stop() throws Exception {
        server.getOutputStream().close();
        server.waitFor();
    }

    private static String filled(String script) {
        return settings + script.replace("STORAGE", STORAGE);
    }

    private static Run run(String script) throws IOException {
        return scripts.ours("REGISTER $JARS/hbase/*.jar;\n" + filled(script));
    }

    private static String loads(String table, String output) {
        return IntStream.range(0, LOADS.size())
                .mapToObj(i -> "r = LOAD 'hbase://%s' USING STORAGE%s;\nSTORE r INTO '$DIR/%s-%d';\n"
                        .formatted(table, LOADS.get(i), output, i))
                .collect(Collectors.joining());
    }

    @Test
    void pigLoadsWhatWeStored() throws IOException {
        assertEquals(
                List.of(
                        "k1\tann\t31\t[a1#x,a2#y,b#z]",
                        "k2\tgröße\t\t[]",
                        "k3\tcat\t25\t[b#w]",
                        "k4\tdan\t40\t[]",
                        "k5\teve\t52\t[a1#v]"),
                scripts.rowsIn("pig-0"));
    }

    @TestFactory
    Stream<DynamicTest> loadsAsPigDoes() {
        return IntStream.range(0, LOADS.size())
                .mapToObj(i -> DynamicTest.dynamicTest(LOADS.get(i), () -> {
                    assertFalse(scripts.rowsIn("pig-" + i).isEmpty());
                    assertEquals(scripts.rowsIn("pig-" + i), scripts.rowsIn("ours-" + i));
                }));
    }

    @Test
    void namesATableOrAFamilyThatDoesNotExist() throws IOException {
        run("r = LOAD 'hbase://absent' USING STORAGE('info:name'); DUMP r;").failedWith("TableNotFoundException");
        run("r = LOAD '$DIR/people.txt' AS (k, v); STORE r INTO 'hbase://ours' USING STORAGE('absent:v');")
                .failedWith("Column family absent does not exist");
    }

    @Test
    void namesTheMissingClient() throws IOException {
        scripts.ours(filled(loads("ours", "none"))).failedWith("org.apache.hadoop.hbase");
    }
}

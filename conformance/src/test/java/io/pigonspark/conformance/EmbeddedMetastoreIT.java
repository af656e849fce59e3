package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** HCatLoader and HCatStorer find the metastore that Spark keeps in the working folder. The servers module tests the rest. */
class EmbeddedMetastoreIT {

    /** Derby keeps its folder until the JVM ends. */
    private static String printedInOwnJvm(String... mainAndArguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(mainAndArguments));
        Process process = new ProcessBuilder(command)
                .redirectError(Product.WORK.resolve("err").toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), Files.readString(Product.WORK.resolve("err")));
        return out;
    }

    @Test
    void storesIntoATableAndLoadsIt() throws IOException, InterruptedException {
        Product.files("in.txt", "a\t1\nb\t2\n", "s.pig", """
                a = LOAD 'in.txt' AS (item:chararray, day:int);
                STORE a INTO 'sales' USING org.apache.hive.hcatalog.pig.HCatStorer();
                b = LOAD 'sales' USING org.apache.hive.hcatalog.pig.HCatLoader();
                c = FILTER b BY day == 2;
                DUMP c;
                """);
        assertEquals(
                "default\tsales\tfalse\n",
                printedInOwnJvm(
                        "io.pigonspark.submit.Main",
                        "-x",
                        "local",
                        "-e",
                        "sql create table sales (item string)\n partitioned by (day int); sql show tables;"));
        assertEquals("(b,2)\n", printedInOwnJvm("io.pigonspark.submit.Main", "-x", "local", "s.pig"));
        assertEquals(
                List.of("Read 2 records from in.txt", "Stored 2 records in sales"),
                Files.readAllLines(Product.WORK.resolve("err")).stream()
                        .filter(line -> !line.startsWith("Done in "))
                        .toList());
    }
}

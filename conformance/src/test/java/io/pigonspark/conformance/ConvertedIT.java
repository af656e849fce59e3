package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Converts the cases that succeed, runs them as PySpark, and holds them against Apache Pig's results. {@code -Dpyspark}
 * names a pyspark's folder, {@code -Djava17.home} its JDK, and {@code -Devery=N} runs one case in N. The scripts stay in target/converted.
 */
@EnabledIfSystemProperty(named = "pyspark", matches = ".+")
class ConvertedIT {
    private static final Path KEPT = Product.WORK.resolveSibling("converted");
    private static final String REFUSED = "conformance/not-converted.txt";
    private static Process python;

    @BeforeAll
    static void startPython() throws IOException {
        Path pyspark = Path.of(System.getProperty("pyspark"));
        ProcessBuilder builder = new ProcessBuilder(
                "python3", Product.ROOT.resolve("conformance/run_converted.py").toString());
        String py4j = Result.filesIn(pyspark.resolve("python/lib")).stream()
                .map(Path::toString)
                .filter(file -> file.contains("py4j"))
                .findFirst()
                .orElseThrow();
        builder.environment()
                .putAll(
                        Map.of(
                                "PYTHONPATH",
                                String.join(
                                        ":",
                                        System.getProperty("the.jar"),
                                        pyspark.getParent().toString(),
                                        py4j),
                                "SPARK_HOME",
                                pyspark.toString(),
                                "JAVA_HOME",
                                System.getProperty("java17.home"),
                                "SPARK_LOCAL_IP",
                                "127.0.0.1",
                                "LC_ALL",
                                "C.UTF-8",
                                "PIG_ON_SPARK_LAUNCHER",
                                "1",
                                "PYSPARK_SUBMIT_ARGS",
                                "--conf spark.ui.enabled=false --conf spark.buffer.pageSize=1m --conf spark.sql.warehouse.dir="
                                        + KEPT
                                        + " --driver-memory 3g --driver-java-options '-Duser.timezone=UTC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m' pyspark-shell"));
        FileUtils.deleteDirectory(KEPT.toFile());
        python = builder.redirectError(
                        Files.createDirectories(KEPT).resolve("python.log").toFile())
                .start();
    }

    @AfterAll
    static void endPython() throws IOException {
        python.getOutputStream().close();
    }

    @TestFactory
    Stream<DynamicTest> refusesOnlyTheListed() throws IOException {
        Set<String> listed = Product.listedIn(REFUSED);
        return succeeding()
                .map(scenario -> DynamicTest.dynamicTest(scenario.name(), () -> {
                    Product.Run conversion = convert(scenario);
                    String said = scenario.name() + ": " + conversion.err();
                    assertEquals(listed.contains(scenario.name()), conversion.exit() != 0, said);
                    assertFalse(Product.hasCrashed(conversion.err()), said);
                }));
    }

    @TestFactory
    Stream<DynamicTest> givesPigsResults() throws IOException {
        Set<String> listed = Product.listedIn(REFUSED);
        List<Case> cases = succeeding()
                .filter(scenario -> !listed.contains(scenario.name()))
                .toList();
        return IntStream.range(0, cases.size())
                .filter(i -> i % Integer.getInteger("every", 1) == 0)
                .mapToObj(cases::get)
                .map(scenario -> DynamicTest.dynamicTest(scenario.name(), () -> check(scenario)));
    }

    private static Stream<Case> succeeding() throws IOException {
        return Case.picked().stream()
                .filter(scenario -> scenario.expected().orElseThrow().exit() == 0);
    }

    private static Path scriptOf(Case scenario) {
        return KEPT.resolve(scenario.name().replaceAll("\\W", "_") + ".py");
    }

    private static List<Path> workFiles() throws IOException {
        return Result.filesIn(Product.WORK).stream()
                .filter(file -> !Result.isLitter(file))
                .toList();
    }

    private static Product.Run convert(Case scenario) throws IOException {
        Files.deleteIfExists(scriptOf(scenario));
        Product.clean();
        scenario.layOut(Product.WORK);
        List<Path> before = workFiles();
        Product.Run conversion = Product.run(Stream.concat(
                        Stream.of("convert", "-o", scriptOf(scenario).toString()),
                        scenario.arguments("-x", "local").stream())
                .toArray(String[]::new));
        assertEquals(before, workFiles(), "converting runs nothing");
        return conversion;
    }

    private static void check(Case scenario) throws IOException {
        Path script = scriptOf(scenario);
        Product.Run conversion = convert(scenario);
        assertEquals(0, conversion.exit(), conversion.err());
        List<Path> before = workFiles();
        List<String> arguments = scenario.arguments("-x", "local");
        Path out = KEPT.resolve("out.txt");
        Path err = KEPT.resolve("err.txt");
        python.outputWriter(UTF_8)
                .append(String.join(
                                "\t",
                                out.toString(),
                                err.toString(),
                                script.toString(),
                                String.join("\t", arguments.subList(0, arguments.size() - 1)))
                        + "\n")
                .flush();
        String reply = python.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith("exit "))
                .findFirst()
                .orElse("Python has ended");
        assertEquals("exit 0", reply, scenario.name() + ": " + Files.readString(err));
        scenario.assertOutputs(Result.gather(0, Files.readAllBytes(out), Product.WORK, before));
    }
}

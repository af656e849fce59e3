package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.pigonspark.submit.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds the jar against Apache Pig's recorded results. {@code -Dcases=REGEX} picks some by path. */
class CasesIT {

    @TestFactory
    Stream<DynamicTest> givesPigsResults() throws IOException {
        return tests(scenario -> true);
    }

    /** With no rewrites, every bag is built and goes through the general evaluator. */
    @TestFactory
    Stream<DynamicTest> givesThemOnTheGeneralPathToo() throws IOException {
        return tests(scenario -> isIn(scenario, "groups", "foreach", "tutorials"), "-Dpigonspark.rewrite=false");
    }

    /** Small inputs in one task would hide the faults that only splits and shuffles bring out. */
    @TestFactory
    Stream<DynamicTest> givesThemFromManySmallTasksToo() throws IOException {
        return tests(
                scenario -> isIn(scenario, "groups", "joins", "sorting", "tutorials"),
                "-Dspark.sql.files.maxPartitionBytes=7",
                "-Dspark.sql.shuffle.partitions=3",
                "-Dspark.sql.adaptive.coalescePartitions.enabled=false",
                "-Dspark.sql.autoBroadcastJoinThreshold=-1");
    }

    private static boolean isIn(Case scenario, String... folders) {
        return Stream.of(folders).anyMatch(scenario.path().getParent()::endsWith);
    }

    private static Stream<DynamicTest> tests(Predicate<Case> wanted, String... flags) throws IOException {
        return Case.picked().stream()
                .filter(wanted)
                .map(scenario ->
                        DynamicTest.dynamicTest(scenario.name(), () -> check(scenario.name(), scenario, flags)));
    }

    private static void check(String name, Case scenario, String... flags) throws IOException {
        Result expected = scenario.expected().orElseThrow(() -> new AssertionError(name + " has not been recorded"));
        Product.clean();
        scenario.layOut(Product.WORK);
        List<Path> before = Result.filesIn(Product.WORK);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> args = scenario.arguments(
                Stream.concat(Stream.of(flags), Stream.of("-x", "local")).toArray(String[]::new));
        int exit = scenario.headers().containsKey("jvm")
                ? Product.runApart(Main.class.getName(), args, out, err)
                : Product.run(args, out, err);
        String messages = name + ": " + err.toString(UTF_8);
        assertFalse(messages.contains("\n\tat ") || messages.contains("pig-on-spark failed with"), messages);
        if (expected.exit() != 0 && !scenario.pinsFailure()) {
            assertNotEquals(0, exit, messages);
            assertFalse(messages.contains("is not supported") || messages.contains("the job failed"), messages);
            return;
        }
        assertEquals(expected.exit(), exit, messages);
        scenario.assertOutputs(Result.gather(exit, out.toByteArray(), Product.WORK, before));
    }
}

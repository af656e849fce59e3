package io.pigonspark.conformance;

import java.io.IOException;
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
                .map(scenario -> DynamicTest.dynamicTest(scenario.name(), () -> scenario.check(flags)));
    }
}

package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pigonspark.conformance.generated.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for any generated script, without Pig. {@code -Dseeds=N} tries more of them. */
class PropertiesIT {
    @TempDir
    private Path folder;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Integer.getInteger("seeds", 40));
    }

    private Case recordedWith(String source, String... flags) throws IOException {
        Case draft = Case.read(Files.writeString(folder.resolve("generated.case"), "failure: exact\n" + source));
        draft.write(draft.outcome(flags).result());
        return Case.read(draft.path());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void neitherTheRewritesNorSplitsChangeTheRows(long seed) throws IOException {
        Case general = recordedWith(Generator.generate(seed), "-Dpigonspark.rewrite=false");
        // A rewrite may spare a script a failure in something that it never uses.
        assumeTrue(general.expected().orElseThrow().exit() == 0);
        general.check();
        general.check(
                "-Dspark.sql.files.maxPartitionBytes=" + (40 + seed % 90),
                "-Dspark.sql.shuffle.partitions=3",
                "-Dspark.sql.adaptive.coalescePartitions.enabled=false",
                "-Dspark.sql.autoBroadcastJoinThreshold=-1");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLoadGivesWhatWasStored(long seed) throws IOException {
        Result result = Case.read(Files.writeString(folder.resolve("generated.case"), Generator.roundTrip(seed)))
                .outcome()
                .result();
        assertEquals(0, result.exit());
        Comparison.assertSameRows(
                "seed " + seed,
                result.outputs().get("before/"),
                result.outputs().get("after/"),
                "exact");
    }
}

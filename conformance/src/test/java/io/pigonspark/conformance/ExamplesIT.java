package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs each example. Its expected.txt is what Apache Pig prints. */
class ExamplesIT {
    @TestFactory
    Stream<DynamicTest> printWhatPigPrints() throws IOException {
        return Result.filesIn(Product.ROOT.resolve("examples")).stream()
                .filter(file -> file.toString().endsWith(".pig"))
                .map(script -> DynamicTest.dynamicTest(script.getFileName().toString(), () -> {
                    Product.Run run =
                            Product.run("-x", "local", "-p", "DATA='" + script.getParent() + "'", script.toString());
                    assertEquals(0, run.exit(), run.err());
                    assertEquals(Files.readString(script.resolveSibling("expected.txt")), run.out());
                }));
    }

    @Test
    void theReadmeShowsTheWordCountAndItsOutput() throws IOException {
        String readme = Files.readString(Product.ROOT.resolve("README.md"));
        Path example = Product.ROOT.resolve("examples/word-count");
        String script = Files.readString(example.resolve("word-count.pig"));
        assertTrue(readme.contains(script.substring(script.indexOf("lines "))));
        assertTrue(readme.contains(Files.readString(example.resolve("expected.txt"))));
    }
}

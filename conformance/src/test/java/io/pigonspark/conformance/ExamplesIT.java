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
                .filter(file ->
                        file.toString().endsWith(".pig") && !file.getParent().endsWith("estate"))
                .map(script -> DynamicTest.dynamicTest(script.getFileName().toString(), () -> {
                    Product.clean();
                    UserJars.provide(
                            Product.WORK,
                            "",
                            Result.filesIn(script.getParent()).stream()
                                    .map(Path::toString)
                                    .filter(file -> file.endsWith(".java"))
                                    .toList());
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

    @Test
    void thePageOnUdfsShowsItsExample() throws IOException {
        String page = Files.readString(Product.ROOT.resolve("docs/udfs.md"));
        for (Path file : Result.filesIn(Product.ROOT.resolve("examples/own-code"))) {
            if (file.toString().matches(".*(\\.pig|\\.java|\\.py|expected\\.txt)")) {
                assertTrue(page.contains(Files.readString(file)), file.toString());
            }
        }
    }
}

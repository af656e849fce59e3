package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pigonspark.submit.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/** Runs the built jar's command line in this JVM, so that one Spark serves all tests. */
final class Product {
    static final Path ROOT = Path.of(System.getProperty("project.root")).normalize();
    static final Path WORK = Path.of("").toAbsolutePath();

    private Product() {}

    record Run(int exit, String out, String err) {}

    /** Empties the working folder and writes files into it, given as name and text in turn. */
    static void files(String... namesAndTexts) throws IOException {
        clean();
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Path file = WORK.resolve(namesAndTexts[i]);
            Files.createDirectories(file.getParent());
            Files.writeString(file, namesAndTexts[i + 1]);
        }
        UserJars.provide(
                WORK,
                String.join("\n", namesAndTexts),
                Stream.of(namesAndTexts).filter(name -> name.endsWith(".java")).toList());
    }

    static void clean() throws IOException {
        assertTrue(WORK.endsWith("target/work"), "these tests empty their working folder, so run them through Maven");
        FileUtils.cleanDirectory(WORK.toFile());
    }

    /** The Spark that the command line has started for all tests. */
    static SparkSession spark() {
        if (SparkSession.getDefaultSession().isEmpty()) {
            run("-x", "local", "-e", "a = LOAD '" + ROOT.resolve("examples/word-count/rhyme.txt") + "'; DUMP a;");
        }
        return SparkSession.getDefaultSession().get();
    }

    static Run run(String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = run(List.of(args), out, err);
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8).replace(WORK.toString(), "$PWD"));
    }

    /** Runs a class in a JVM of its own, with this one's options and class path. */
    static int runApart(String mainClass, List<String> args, OutputStream out, OutputStream err) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
        command.addAll(args);
        Path errors = Files.createTempFile("errors-", ".txt");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        process.getOutputStream().close();
        process.getInputStream().transferTo(out);
        int exit = process.onExit().join().exitValue();
        Files.copy(errors, err);
        Files.delete(errors);
        return exit;
    }

    static int run(List<String> args, OutputStream out, OutputStream err) {
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            return Main.run(args.toArray(String[]::new));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    static boolean hasCrashed(String messages) {
        return messages.contains("\n\tat ") || messages.contains("pig-on-spark failed with");
    }

    /** The first words of a file's lines, the rest of which give a reason. */
    static Set<String> listedIn(String file) throws IOException {
        return Files.readAllLines(ROOT.resolve(file)).stream()
                .map(line -> line.replaceFirst("\\s.*", ""))
                .collect(Collectors.toSet());
    }
}

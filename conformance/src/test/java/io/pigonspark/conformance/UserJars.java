package io.pigonspark.conformance;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Puts the jars that a test's script registers into its folder. */
final class UserJars {
    private static final Path LIBRARIES = Path.of(System.getProperty("project.root"), "conformance/target/libraries");

    private UserJars() {}

    /** Copies each library that the text names, and compiles the sources into udfs.jar. */
    static void provide(Path folder, String text, List<String> sources) throws IOException {
        StringBuilder classPath = new StringBuilder(System.getProperty("java.class.path"));
        for (Path library : Result.filesIn(LIBRARIES)) {
            if (text.contains(library.getFileName().toString())) {
                classPath.append(File.pathSeparator).append(Files.copy(library, folder.resolve(library.getFileName())));
            }
        }
        if (sources.isEmpty()) {
            return;
        }
        Path classes = Files.createTempDirectory("classes-");
        run(
                "javac",
                Stream.concat(
                                Stream.of(
                                        "-nowarn",
                                        "-proc:none",
                                        // Apache Pig runs them too.
                                        "--release",
                                        "17",
                                        "-encoding",
                                        "UTF-8",
                                        "-d",
                                        classes.toString(),
                                        "-cp",
                                        classPath.toString()),
                                sources.stream()
                                        .map(name -> folder.resolve(name).toString()))
                        .toArray(String[]::new));
        run("jar", "cf", folder.resolve("udfs.jar").toString(), "-C", classes.toString(), ".");
        FileUtils.deleteDirectory(classes.toFile());
    }

    private static void run(String tool, String... arguments) throws IOException {
        StringWriter printed = new StringWriter();
        if (ToolProvider.findFirst(tool)
                        .orElseThrow()
                        .run(new PrintWriter(printed), new PrintWriter(printed), arguments)
                != 0) {
            throw new IOException(printed.toString());
        }
    }
}

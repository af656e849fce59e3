package io.pigonspark.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.submit.Main;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs scripts on the built jar or on Apache Pig. In a script, {@code $DIR} is the folder and {@code $JARS} target/jars. */
record Scripts(Path folder) {
    static final Path JARS = Path.of(System.getProperty("jars"));
    static final String PIG = System.getProperty("project.root") + "/bench/reference/pig";

    /** Writes an input file, with each {@code |} as a tab. */
    void input(String name, String rows) throws IOException {
        Files.writeString(folder.resolve(name), rows.replace('|', '\t'));
    }

    /** In this JVM, so that one Spark serves a class of tests. */
    Run ours(String script) throws IOException {
        String path = written(script);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            int exit = Main.run("-x", "local", "-l", log().toString(), path);
            return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    /** The sorted lines of an output's part files. */
    List<String> rowsIn(String output) throws IOException {
        List<String> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve(output))) {
            for (Path part : files.filter(file -> file.getFileName().toString().startsWith("part-"))
                    .toList()) {
                rows.addAll(Files.readAllLines(part));
            }
        }
        return rows.stream().sorted().toList();
    }

    Path log() {
        return folder.resolve("spark.log");
    }

    /** {@code libraries} are the folders of target/jars that go on Pig's class path. */
    Run pig(String script, String... libraries) throws IOException, InterruptedException {
        ProcessBuilder pig = new ProcessBuilder(PIG, "-x", "local", written(script)).directory(folder.toFile());
        pig.environment().put("LC_ALL", "C.UTF-8");
        pig.environment().put("PIG_OPTS", "-XX:TieredStopAtLevel=1 -Dpig.jobcontrol.sleep=50");
        pig.environment()
                .put(
                        "PIG_CLASSPATH",
                        Stream.of(libraries)
                                .map(library -> JARS.resolve(library) + "/*")
                                .collect(Collectors.joining(File.pathSeparator)));
        return Run.of(pig);
    }

    private String written(String script) throws IOException {
        return Files.writeString(
                        folder.resolve("script.pig"),
                        script.replace("$DIR", folder.toString()).replace("$JARS", JARS.toString()))
                .toString();
    }
}

package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Runs cases on Apache Pig and writes in what it gave. The arguments are Pig's launcher and then the cases. */
public final class Recorder {
    private Recorder() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("record-").toRealPath();
        Path log = Files.createTempFile("record-", ".log");
        try {
            for (String name : List.of(args).subList(1, args.length)) {
                record(args[0], Case.read(Path.of(name)), folder, log);
            }
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
            Files.delete(log);
        }
    }

    private static void record(String pig, Case scenario, Path folder, Path log)
            throws IOException, InterruptedException {
        if (scenario.headers().containsKey("ours")) {
            System.out.println("skipped " + scenario.path() + ": it pins a departure from Pig");
            return;
        }
        scenario.layOut(folder);
        List<Path> before = Result.filesIn(folder);
        List<String> command = Stream.concat(Stream.of(pig), scenario.arguments("-x", "local").stream())
                .toList();
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile());
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.start();
        byte[] printed = process.getInputStream().readAllBytes();
        int exit = process.waitFor();
        scenario.write(Result.gather(exit, printed, folder, before));
        String reason = new String(Files.readAllBytes(log), UTF_8)
                .lines()
                .filter(line -> line.contains("ERROR"))
                .findFirst()
                .orElse("");
        System.out.println(
                "recorded " + scenario.path() + (exit == 0 ? "" : ", on which Pig exits " + exit + ": " + reason));
    }
}

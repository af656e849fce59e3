package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;

/** Records generated cases on Apache Pig, in a JVM that serves many, and keeps each answer for later runs. */
final class ApachePig implements AutoCloseable {
    /** Pig's caches and threads grow with each script. */
    private static final int SCRIPTS_PER_JVM = 400;

    /** Pig loops for ever on a few scripts. */
    private static final int PATIENCE_SECONDS = 20;

    private final Path answers;
    private final Path home = Files.createTempDirectory("pig-").toRealPath();
    private Process service;
    private int served;

    ApachePig(Path answers) throws IOException {
        this.answers = Files.createDirectories(answers);
    }

    /** The case with Pig's result. Where Pig fails, its message is the case's first comment. */
    Case record(String source, String options) throws IOException {
        Path answer = answers.resolve(DigestUtils.sha1Hex(options + source) + ".case");
        if (!Files.exists(answer)) {
            Path draft = Files.writeString(home.resolve("draft.case"), source);
            Path work = Files.createDirectories(home.resolve("work"));
            Case.read(draft).layOut(work);
            List<Path> before = Result.filesIn(work);
            String[] said = ask(options + "-d OFF -l " + home.resolve("log") + " -x local script.pig")
                    .split(" ", 2);
            int exit = Integer.parseInt(said[0]);
            Files.writeString(draft, (exit == 0 ? "" : "# " + said[1].replace("--- ", "") + "\n") + source);
            Case.read(draft).write(Result.gather(exit, printed(), work, before));
            Files.move(draft, answer, StandardCopyOption.REPLACE_EXISTING);
        }
        return Case.read(answer);
    }

    /** Without the numbered names that Pig makes up, which docs/differences.md leaves to chance. */
    private byte[] printed() throws IOException {
        return Files.readString(home.resolve("printed"))
                .replaceAll("org\\.apache\\.pig\\.builtin\\.[\\w.]+(::[\\w.]+)*: ", "")
                .getBytes(UTF_8);
    }

    private String ask(String arguments) throws IOException {
        if (service == null || ++served % SCRIPTS_PER_JVM == 0) {
            start();
        }
        service.outputWriter(UTF_8)
                .append("-Dfs.file.impl=" + PigService.WithoutPermissions.class.getName())
                .append(" -Dmapreduce.task.io.sort.mb=1 -Dpig.jobcontrol.sleep=5 -Dhadoop.tmp.dir=" + home
                        + " -Dpig.temp.dir=" + home)
                .append(" " + arguments + "\n")
                .flush();
        CompletableFuture<Process> watch =
                new CompletableFuture<Process>().completeOnTimeout(service, PATIENCE_SECONDS, TimeUnit.SECONDS);
        var unused = watch.thenAccept(late -> late.toHandle().destroyForcibly());
        String answer = service.inputReader(UTF_8).readLine();
        if (!watch.cancel(false)) {
            start();
            return "1 Pig did not finish";
        }
        if (answer == null) {
            throw new IOException("Apache Pig ended: " + Files.readString(home.resolve("errors")));
        }
        return answer;
    }

    private void start() throws IOException {
        stop();
        ProcessBuilder builder = new ProcessBuilder(
                        Product.ROOT.resolve("bench/reference/pig").toString(),
                        home.resolve("printed").toString())
                .directory(home.resolve("work").toFile())
                .redirectError(home.resolve("errors").toFile());
        builder.environment()
                .putAll(Map.of(
                        "LC_ALL",
                        "C.UTF-8",
                        "PIG_OPTS",
                        "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xms1g -Xmx2g",
                        "PIG_MAIN",
                        PigService.class.getName(),
                        "PIG_CLASSPATH",
                        Product.ROOT.resolve("conformance/target/test-classes").toString()));
        service = builder.start();
    }

    private void stop() {
        if (service != null) {
            service.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() throws IOException {
        stop();
        FileUtils.deleteDirectory(home.toFile());
    }
}

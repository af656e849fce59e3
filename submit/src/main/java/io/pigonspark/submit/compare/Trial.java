package io.pigonspark.submit.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** One run of a redirected script on one engine, in a scratch folder of its own. */
final class Trial {
    /** Stands for the start of the path of each script that `exec` runs. */
    static final String SCRIPTS = "\uE003";

    final Engine engine;
    final java.nio.file.Path log;

    private final Path root;
    private final String scripts;
    private int exitCode;
    private double seconds;

    Trial(Engine engine, String name, Path scratch, java.nio.file.Path local) {
        this.engine = engine;
        this.root = new Path(scratch, name);
        this.log = local.resolve(name + ".log");
        this.scripts = local.resolve(name + "-").toString();
    }

    String at(String place) {
        return place.replace(Overlay.ROOT, root.toString());
    }

    /** {@code after} gives more statements to run after one of the script's. */
    void run(Redirection script, Function<Redirection.Line, List<String>> after) throws IOException {
        for (int i = 0; i < script.scripts.size(); i++) {
            String text = script.scripts.get(i).stream()
                    .flatMap(line -> Stream.concat(Stream.of(line.text), after.apply(line).stream()))
                    .collect(Collectors.joining("\n", "", "\n"));
            // The parameters have been substituted already.
            Files.writeString(
                    java.nio.file.Path.of(scripts + i + ".pig"),
                    at(text).replace(SCRIPTS, scripts).replaceAll("(?<=\\\\)\\$|\\$(?=[a-zA-Z_{])", "\\\\\\$"));
        }
        long started = System.nanoTime();
        exitCode = engine.run(java.nio.file.Path.of(scripts + "0.pig"), log);
        seconds = (System.nanoTime() - started) / 1e9;
    }

    boolean hasSucceeded() {
        return exitCode == 0;
    }

    String summary() throws IOException {
        String time = String.format(Locale.ROOT, "%.1f s", seconds);
        if (hasSucceeded()) {
            return engine.name() + ": " + time;
        }
        List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
        String cause = lines.stream()
                .filter(line -> line.matches("error: .*|.*\\bERROR\\b.*"))
                .findFirst()
                .or(() -> lines.stream().reduce((earlier, later) -> later))
                .orElse("");
        return engine.name() + ": failed with exit code " + exitCode + " after " + time + ": "
                + Secrets.masked(cause.replaceFirst(".*ERROR \\S+ - ", "")) + "\n    see " + log;
    }
}

package io.pigonspark.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.compare.Engine;
import io.pigonspark.submit.compare.ScriptComparison;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** The two engines of {@code compare --script}, and their scratch folders. */
final class ScriptTrials {
    private static final FsPermission PRIVATE = new FsPermission("700");

    private final Options options;
    private final Settings settings;
    private final String pigCommand;
    private final java.nio.file.Path local;
    private final Path scratch;

    ScriptTrials(Options options, Settings settings, String pigCommand, @Nullable String parent) throws IOException {
        this.options = options;
        this.settings = settings;
        this.pigCommand = pigCommand;
        this.local = Files.createTempDirectory("pig-on-spark-compare-");
        FileSystem files =
                parent != null ? new Path(parent).getFileSystem(settings.hadoop()) : FileSystem.get(settings.hadoop());
        this.scratch = files.makeQualified(
                parent == null && files instanceof LocalFileSystem
                        ? new Path(local.toUri())
                        : new Path(
                                parent != null
                                        ? parent
                                        : settings.get("pig.temp.dir").orElse("/tmp"),
                                String.valueOf(local.getFileName())));
        files.mkdirs(scratch, PRIVATE);
    }

    /** What is not equal stays, to be looked at. */
    ScriptComparison.Result run(ScriptComparison comparison, boolean allowsEmpty, boolean keeps) throws IOException {
        ScriptComparison.Result result = comparison.run(new ApachePig(), new Ours(), scratch, local, allowsEmpty);
        if (result == ScriptComparison.Result.EQUAL && !keeps) {
            scratch.getFileSystem(settings.hadoop()).delete(scratch, true);
            FileUtils.deleteQuietly(local.toFile());
        } else {
            System.out.println("The outputs are in " + scratch
                    + (scratch.equals(new Path(local.toUri())) ? "" : ", and the logs in " + local));
        }
        return result;
    }

    /** Both engines get the user's mode and properties. The parameters are in the script already. */
    private List<String> arguments(java.nio.file.Path script, boolean withMode) throws IOException {
        List<String> arguments =
                new ArrayList<>(withMode && options.mode != null ? List.of("-x", options.mode) : List.of());
        Properties properties = new Properties();
        properties.putAll(options.properties);
        java.nio.file.Path file = local.resolve("given.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
        Stream.concat(Stream.of(file.toString()).filter(given -> !properties.isEmpty()), options.propertyFiles.stream())
                .forEach(path -> arguments.addAll(List.of("-P", path)));
        Stream.of(options.stopOnFailure ? "-F" : null, options.noMultiquery ? "-M" : null)
                .filter(Objects::nonNull)
                .forEach(arguments::add);
        arguments.addAll(List.of("-l", local.toString(), script.toString()));
        return arguments;
    }

    static Optional<String> modeOf(String pigCommand) {
        return Pattern.compile("\\s(?:-x|--?exectype)[ =]+(\\w+)")
                .matcher(pigCommand)
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    private final class ApachePig implements Engine {
        @Override
        public String name() {
            return "Apache Pig";
        }

        @Override
        public int run(java.nio.file.Path script, java.nio.file.Path log) throws IOException {
            List<String> command = new ArrayList<>(List.of("bash", "-c", pigCommand + " \"$@\"", "pig"));
            command.addAll(arguments(script, modeOf(pigCommand).isEmpty()));
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process.getOutputStream().close();
            return process.onExit().join().exitValue();
        }
    }

    private final class Ours implements Engine {
        @Override
        public String name() {
            return "pig-on-spark";
        }

        @Override
        public int run(java.nio.file.Path script, java.nio.file.Path log) throws IOException {
            try (PrintStream out = new PrintStream(Files.newOutputStream(log), true, UTF_8)) {
                return new CommandLineRun(Options.parse(arguments(script, true).toArray(String[]::new)), out, out)
                        .run()
                        .number();
            }
        }
    }
}

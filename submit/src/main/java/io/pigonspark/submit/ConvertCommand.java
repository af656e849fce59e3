package io.pigonspark.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.submit.convert.Converter;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code convert}: Pig Latin to PySpark, for a script or for a folder of them. */
@Command(
        name = "pig-on-spark convert",
        sortOptions = false,
        description = "Writes Pig Latin as PySpark.",
        footer = "%nPig's options for parameters and properties apply too, such as -p NAME=VALUE and -m FILE.")
final class ConvertCommand implements Subcommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "PATH",
            description = "The file to write, or for a folder of scripts a folder. Without it, standard output.")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replace a file that exists.")
    private boolean force;

    @CommandLine.Unmatched
    private List<String> rest = new ArrayList<>();

    @Override
    public int run() throws IOException {
        Options options = Options.parse(rest.toArray(String[]::new));
        Path source = Path.of(options.scriptPath()
                .orElseThrow(() -> new ScriptError(
                        ErrorCode.ARGUMENT, null, "no script was given", "write convert SCRIPT -o FILE")));
        if (options.check || options.dryRun) {
            throw new ScriptError(ErrorCode.ARGUMENT, null, "convert takes neither -check nor -dryrun");
        }
        if (!Files.isDirectory(source)) {
            return convert(options, source, output) ? 0 : 1;
        }
        if (output == null) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT, null, "a folder of scripts needs a folder for the results", "add -o FOLDER");
        }
        List<Path> scripts;
        try (Stream<Path> tree = Files.walk(source)) {
            scripts = tree.filter(file -> file.toString().endsWith(".pig") && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        }
        int converted = 0;
        for (Path script : scripts) {
            converted += convert(
                            options,
                            script,
                            output.resolve(source.relativize(script).toString().replaceFirst("pig$", "py")))
                    ? 1
                    : 0;
        }
        System.err.println("Converted " + converted + " of " + Diagnosis.count(scripts.size(), "script"));
        return converted == scripts.size() && converted > 0 ? 0 : 1;
    }

    private boolean convert(Options options, Path script, @Nullable Path target) throws IOException {
        List<Launch> attempts = new ArrayList<>();
        List<SparkStarter> sparks = new ArrayList<>();
        Supplier<RunContext> contexts = () -> {
            // Each warning has been given in the first attempt.
            Launch launch = new Launch(
                    options,
                    System.out,
                    attempts.size() < 2 ? System.err : new PrintStream(OutputStream.nullOutputStream()));
            attempts.add(launch);
            launch.open();
            sparks.add(launch.useSpark("convert"));
            return launch.context();
        };
        try {
            ScriptFiles files = contexts.get().files();
            write(
                    target,
                    Converter.convert(
                            files.read(script.toString(), null), attempts.get(0).parameters(files), contexts));
            return true;
        } catch (ScriptError error) {
            System.err.print(ErrorRenderer.render("error", error));
            return false;
        } finally {
            sparks.forEach(SparkStarter::close);
            for (Launch launch : attempts) {
                launch.close();
            }
        }
    }

    /** A converted script is there to be edited, so another does not take its place unasked. */
    private void write(@Nullable Path target, String code) {
        if (target == null) {
            System.out.writeBytes(code.getBytes(UTF_8));
            System.out.flush();
            return;
        }
        try {
            if (!force
                    && Files.exists(target)
                    && Files.size(target) > 0
                    && !Arrays.equals(Files.readAllBytes(target), code.getBytes(UTF_8))) {
                throw new ScriptError(
                        ErrorCode.OUTPUT, null, target + " exists, with another text", "pass --force to replace it");
            }
            Files.createDirectories(requireNonNull(target.toAbsolutePath().getParent()));
            Files.writeString(target, code);
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.OUTPUT, null, "cannot write " + target + ": " + Causes.describe(e));
        }
    }
}

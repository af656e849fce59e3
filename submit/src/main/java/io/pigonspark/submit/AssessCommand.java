package io.pigonspark.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.submit.assess.Estate;
import io.pigonspark.submit.script.ScriptFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code assess}: which scripts of an estate will run. */
@Command(
        name = "pig-on-spark assess",
        sortOptions = false,
        description = "Tells which Pig scripts will run, and what the others lack. It executes nothing.")
final class AssessCommand implements Subcommand {
    private enum Format {
        TABLE,
        JSON,
        HTML
    }

    @CommandLine.Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Scripts, or folders with scripts, macros, jars, Oozie workflows and shell wrappers.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), json or html.")
    private Format format = Format.TABLE;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the report here, and not to standard output.")
    private @Nullable String output;

    @Option(
            names = {"-p", "-param", "--param"},
            paramLabel = "NAME=VALUE",
            description = "A parameter for every script.")
    private List<String> parameters = new ArrayList<>();

    @Option(
            names = {"-m", "-param_file", "--param_file"},
            paramLabel = "FILE",
            description = "Parameters for every script.")
    private List<Path> parameterFiles = new ArrayList<>();

    @Option(
            names = "-D",
            paramLabel = "KEY=VALUE",
            description = "A property for every script, such as pig.additional.jars.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Override
    public int run() throws IOException {
        Estate estate = Estate.assess(
                paths.stream().map(Path::normalize).toList(),
                parameters,
                parameterFiles.stream()
                        .map(file -> file.toAbsolutePath().toString())
                        .toList(),
                properties);
        String report = switch (format) {
            case TABLE -> estate.asTable();
            case JSON -> estate.asJson();
            case HTML -> estate.asHtml();
        };
        if (output != null) {
            ScriptFiles.write(output, "assessment." + format.name().toLowerCase(Locale.ROOT), report);
        } else {
            System.out.writeBytes(report.getBytes(UTF_8));
            System.out.flush();
        }
        return 0;
    }
}

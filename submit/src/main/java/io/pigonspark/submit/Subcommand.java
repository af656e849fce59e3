package io.pigonspark.submit;

import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.session.Causes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** A command for migrating scripts. Its fields are picocli's options. */
interface Subcommand {
    /** The exit code where it could not do its work. */
    int TROUBLE = 2;

    int run() throws IOException;

    /** A script of such a name still runs, as it did in Pig. */
    static Optional<Subcommand> named(String name) {
        return Optional.<Subcommand>ofNullable(
                        switch (name) {
                            case "assess" -> new AssessCommand();
                            case "compare" -> new CompareCommand();
                            case "convert" -> new ConvertCommand();
                            default -> null;
                        })
                .filter(command -> !Files.isRegularFile(Path.of(name)));
    }

    default int execute(List<String> arguments) {
        CommandLine line = new CommandLine(this)
                .setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100);
        if (arguments.isEmpty() || arguments.stream().anyMatch(argument -> argument.matches("-h|--?help"))) {
            (arguments.isEmpty() ? System.err : System.out).print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return arguments.isEmpty() ? TROUBLE : 0;
        }
        try {
            line.parseArgs(arguments.toArray(String[]::new));
            return run();
        } catch (CommandLine.ParameterException e) {
            System.err.println("error: " + e.getMessage() + "\nhint: --help lists the options");
        } catch (ScriptError error) {
            System.err.print(ErrorRenderer.render("error", error));
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(Subcommand.class).error("internal error", e);
            System.err.println("error: pig-on-spark failed with " + Causes.describe(e));
        }
        return TROUBLE;
    }
}

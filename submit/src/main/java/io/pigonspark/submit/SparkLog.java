package io.pigonspark.submit;

import java.nio.file.StandardOpenOption;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.parser.source.ErrorCode;
import java.nio.file.Files;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import java.io.OutputStream;
import io.pigonspark.parser.source.ScriptError;
import static java.nio.charset.StandardCharsets.UTF_8;
import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.appender.OutputStreamAppender;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.NullConfiguration;
import org.apache.logging.log4j.core.layout.PatternLayout;

/** Sends the log of Spark and Hadoop where it is out of a person's way. */
final class SparkLog {
    private SparkLog() {}

    /** Logs to standard error if {@code verbose}, else to the chosen file or folder, else to a private temporary file. */
    static Optional<Path> open(boolean verbose, @Nullable String chosen, @Nullable String level) {
        try {
            Path folder = Path.of(chosen != null ? chosen : System.getProperty("java.io.tmpdir"));
            Optional<Path> file = verbose
                    ? Optional.empty()
                    : Optional.of(Files.isDirectory(folder) ? Files.createTempFile(folder, "pig-on-spark-", ".log") : folder);
            OutputStream sink = file.isEmpty() ? System.err : Files.newOutputStream(file.get(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            redirect(sink, Level.toLevel(level, verbose || chosen != null ? Level.INFO : Level.WARN));
            return file;
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.FILE, null, "cannot write the log: " + Causes.describe(e), "choose another place with -l");
        }
    }

    private static void redirect(OutputStream sink, Level level) {
        NullConfiguration configuration = new NullConfiguration();
        Appender appender = OutputStreamAppender.createAppender(
                PatternLayout.newBuilder().withConfiguration(configuration).withPattern("%d %p %c{1}: %m%n%ex").withCharset(UTF_8).build(),
                null, sink, "pig-on-spark", false, true);
        appender.start();
        configuration.addAppender(appender);
        configuration.getRootLogger().addAppender(appender, null, null);
        configuration.getRootLogger().setLevel(level);
        Configurator.reconfigure(configuration);
    }

    
}

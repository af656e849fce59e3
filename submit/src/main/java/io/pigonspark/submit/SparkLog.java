package io.pigonspark.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.SparkInternals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.ConsoleAppender;
import org.apache.logging.log4j.core.appender.FileAppender;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.impl.BuiltConfiguration;
import org.apache.logging.log4j.core.layout.AbstractStringLayout;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.jspecify.annotations.Nullable;

/** Sends the log of Spark and Hadoop where it is out of a person's way. */
public final class SparkLog {
    private static final String APPENDER = "pig-on-spark";

    private static volatile CompletableFuture<Void> started = CompletableFuture.completedFuture(null);

    private SparkLog() {}

    /** Log4j takes as long to start as the arguments take to read, so that goes on beside it. */
    static void warmUp() {
        started =
                CompletableFuture.runAsync(() -> LogManager.getContext(false), task -> new Thread(task, "log").start());
    }

    /** Logs to standard error if {@code verbose}, else to the chosen file or folder, else to a private temporary file. */
    public static Optional<Path> open(boolean verbose, @Nullable String chosen, @Nullable String level) {
        Optional<Path> file = verbose ? Optional.empty() : Optional.of(create(chosen));
        started.join();
        ConfigurationBuilder<BuiltConfiguration> builder = ConfigurationBuilderFactory.newConfigurationBuilder();
        builder.add(builder.newRootLogger(Level.toLevel(level, verbose || chosen != null ? Level.INFO : Level.WARN)));
        if (Boolean.getBoolean("SPARK_SUBMIT")) {
            SparkInternals.setUpLogging();
        }
        Configurator.reconfigure(builder.build(false));
        Appender appender = file.isPresent()
                ? FileAppender.newBuilder()
                        .withFileName(file.get().toString())
                        .setName(APPENDER)
                        .setLayout(new Masked())
                        .build()
                : ConsoleAppender.newBuilder()
                        .setTarget(ConsoleAppender.Target.SYSTEM_ERR)
                        .setFollow(true)
                        .setName(APPENDER)
                        .setLayout(new Masked())
                        .build();
        appender.start();
        ((Logger) LogManager.getRootLogger()).addAppender(appender);
        return file;
    }

    private static final class Masked extends AbstractStringLayout {
        private final PatternLayout plain =
                PatternLayout.newBuilder().withPattern("%d %p %c{1}: %m%n%ex").build();

        Masked() {
            super(UTF_8);
        }

        @Override
        public String toSerializable(LogEvent event) {
            return Secrets.masked(plain.toSerializable(event));
        }
    }

    private static Path create(@Nullable String chosen) {
        Path place = Path.of(chosen != null ? chosen : System.getProperty("java.io.tmpdir"));
        try {
            return Files.isDirectory(place)
                    ? Files.createTempFile(place, "pig-on-spark-", ".log")
                    : Files.write(place, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new ScriptError(
                    ErrorCode.FILE,
                    null,
                    "cannot write the log: " + Causes.describe(e),
                    "choose another place with -l");
        }
    }
}

package io.pigonspark.spark.format.table;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.format.natural.SourceSettings;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/**
 * Calls into a data source or a catalog, and puts what goes wrong there into a script's terms.
 *
 * @param action what the statement does, as in "load"
 */
record SourceCalls(Settings settings, Location location, ErrorCode code, String action) {
    static SourceCalls loading(Settings settings, Location location) {
        return new SourceCalls(settings, location, ErrorCode.INPUT, "load");
    }

    static SourceCalls storing(Settings settings, Location location) {
        return new SourceCalls(settings, location, ErrorCode.OUTPUT, "store into");
    }

    /** Asks a question before any batch runs, in a session that is set up as a batch's is. */
    <T> T planning(Supplier<SparkSession> spark, Function<SparkSession, T> question) {
        return explaining(() -> {
            try (Session session = new Session(spark.get(), settings)) {
                return session.work(location.span().toString(), 0, () -> question.apply(prepared(session)));
            }
        });
    }

    /** The session with the script's properties and jars. */
    static SparkSession prepared(Session session) throws IOException {
        SourceJars.addTo(session);
        return SourceSettings.applyTo(session);
    }

    <T> T explaining(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception | LinkageError | ServiceConfigurationError e) { // Spark's checked exceptions are undeclared.
            // The batch knows the statement that raised a DataError, and what to say of memory.
            if (Causes.find(e, DataError.class).isPresent()
                    || Causes.find(e, VirtualMachineError.class).isPresent()) {
                throw new IllegalStateException(e);
            }
            throw Causes.find(e, ScriptError.class).orElseGet(() -> error(e));
        }
    }

    private ScriptError error(Throwable failure) {
        String message = Objects.toString(failure.getMessage(), "");
        boolean speaksForItself = failure instanceof AnalysisException && failure.getCause() == null;
        String cause = speaksForItself ? message.lines().findFirst().orElse("") : Causes.describe(failure);
        String hint = null;
        if (message.contains("TABLE_OR_VIEW_NOT_FOUND") || message.contains("SCHEMA_NOT_FOUND")) {
            cause = "the catalog has no such table";
            hint =
                    "hive-site.xml or hive.metastore.uris names the metastore, and spark.sql.catalog.NAME any other catalog";
        } else if (message.contains("PATH_NOT_FOUND")) {
            hint = "if an earlier STORE writes it, put `exec;` before this LOAD";
        } else if (Causes.find(failure, ClassNotFoundException.class).isPresent()
                || cause.contains("No suitable driver")) {
            hint = "REGISTER its jar, or add it with PIG_CLASSPATH or spark-submit's --packages";
        }
        return new ScriptError(
                code, location.span(), "cannot " + action + " '" + location.path() + "': " + cause, hint);
    }
}

package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.spark.format.table.TableStatement;
import io.pigonspark.spark.session.SparkAccess;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;

/** The commands that Pig hands to Hadoop and to HCatalog, and we to Spark: kill and sql. */
final class SparkCommands {
    private SparkCommands() {}

    /** As in Pig, a job that does not run is no error. */
    static void kill(RunContext context, Statement.Command command) {
        String id = only(command, "the number of a Spark job");
        if (context.checksOnly()) {
            return;
        }
        SparkAccess.Provider provider = context.settings().sparkAccess().provider();
        SparkContext spark = provider.hasStarted() ? provider.session().sparkContext() : null;
        if (spark != null
                && IntStream.of(spark.statusTracker().getActiveJobIds())
                        .mapToObj(String::valueOf)
                        .anyMatch(id::equals)) {
            spark.cancelJob(Integer.parseInt(id));
        } else {
            context.display().print("Job with id " + id + " is not active");
        }
    }

    static void sql(RunContext context, Statement.Command command) {
        String statement = only(command, "a statement, which ends with a semicolon");
        if (!context.checksOnly()) {
            context.jobs().runPending();
            TableStatement.run(context.settings(), new Location(command.span(), statement))
                    .forEach(context.display()::print);
        }
    }

    private static String only(Statement.Command command, String what) {
        if (command.words().size() != 1) {
            throw new ScriptError(
                    ErrorCode.NO_STATEMENT, command.span(), command.verb().word() + " takes " + what);
        }
        return command.words().get(0).text();
    }
}

package io.pigonspark;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.submit.script.CallersSpark;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.Input;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs Pig Latin on a SparkSession of yours, and passes relations to and from Datasets.
 *
 * <pre>{@code
 * try (PigSession pig = new PigSession(spark)) {
 *     pig.bind("sales", sales);
 *     pig.run("large = FILTER sales BY amount > $LEAST;", Map.of("LEAST", 100));
 *     pig.dataset("large").show();
 * }
 * }</pre>
 *
 * <p>Aliases, macros, DEFINEs, registered jars and SET properties last from one call to the next. The SparkSession's
 * settings are copied and never changed, and Pig's results do not depend on them. Calls from several threads run in
 * turn. Each fault is a {@link PigException}.
 */
public final class PigSession implements AutoCloseable {
    private final CallersSpark spark;
    private final Display display;
    private final StringBuilder errors = new StringBuilder();
    private volatile Cancellation running = new Cancellation();
    private int inputs;

    /**
     * Makes a session that prints as the command line does.
     *
     * @param spark a classic session, not one of Spark Connect
     */
    public PigSession(SparkSession spark) {
        this(spark, System.out, System.err);
    }

    /**
     * Makes a session that prints elsewhere.
     *
     * @param spark a classic session, not one of Spark Connect
     * @param out takes what DUMP, DESCRIBE and the other commands print
     * @param err takes warnings and summaries
     */
    public PigSession(SparkSession spark, PrintStream out, PrintStream err) {
        this.spark = new CallersSpark(spark, err, errors::append);
        this.display = new Display(out);
    }

    /**
     * Runs statements without parameters.
     *
     * @param statements Pig Latin and commands
     * @return what was stored
     * @see #run(String, Map)
     */
    public Summary run(String statements) {
        return run(statements, Map.of());
    }

    /**
     * Runs statements, and then their STOREs together. A faulty statement changes nothing and ends the call; those
     * before it stand.
     *
     * @param statements Pig Latin and commands
     * @param parameters the value of each {@code $NAME} in this call. Between quotes a value stays text.
     * @return what was stored
     */
    public synchronized Summary run(String statements, Map<String, ?> parameters) {
        return run(new SourceFile("run-" + ++inputs, statements), Input.Manner.BLOCK, parameters);
    }

    /**
     * Runs a script as the command line does, in which a fault counts only in a relation that is used. Its aliases stay.
     *
     * @param path a local path, or an address on a Hadoop file system
     * @param parameters as for {@link #run(String, Map)}
     * @return what was stored
     */
    public synchronized Summary runScript(String path, Map<String, ?> parameters) {
        return run(spark.script(path), Input.Manner.SCRIPT, parameters);
    }

    /**
     * Gives an alias the rows of a Dataset. Nothing is computed.
     *
     * @param alias a name for later statements
     * @param rows a Dataset of the same SparkContext
     * @return this session
     */
    public PigSession bind(String alias, Dataset<?> rows) {
        spark.bind(alias, rows);
        return this;
    }

    /**
     * Gives a relation as a Dataset, in Spark's natural types. Nothing is computed until its first action.
     *
     * @param alias the relation, as it is defined now
     * @return its rows, which can be used until this session is closed
     */
    public Dataset<Row> dataset(String alias) {
        return spark.dataset(alias, fault -> fault);
    }

    /** {@return the aliases, in the order of their first definition} */
    public List<String> aliases() {
        return spark.workspace().aliases();
    }

    /** Cancels the call that another thread is running, as interrupting that thread does. Your own jobs go on. */
    public void cancel() {
        running.request();
    }

    /** Removes the session's copies of registered files. Spark goes on running. */
    @Override
    public void close() {
        try {
            spark.workspace().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Summary run(SourceFile text, Input.Manner manner, Map<String, ?> parameters) {
        Map<String, String> texts = new HashMap<>();
        parameters.forEach(
                (name, value) -> texts.put(name, requireNonNull(value, name).toString()));
        errors.setLength(0);
        running = new Cancellation();
        Summary summary = CallersSpark.summary(spark.workspace().run(new Input(text, manner, texts, display, running)));
        if (!errors.isEmpty()) {
            throw new PigException(errors.toString(), summary);
        }
        return summary;
    }
}

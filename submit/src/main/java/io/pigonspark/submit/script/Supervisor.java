package io.pigonspark.submit.script;

import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.SparkCatalog;
import java.util.function.Predicate;

/** Decides what a fault in one statement means for the others. */
public interface Supervisor {
    /** The first fault that is raised ends the script. */
    Supervisor NONE =
            (reader, analyzer, execute) -> reader.next().filter(execute).isPresent();

    /** The functions and formats that the script is planned with, given the real ones. */
    default Catalog catalog(SparkCatalog real) {
        return real;
    }

    /** Where the script's imports come from, given the real place. */
    default ScriptHost host(ScriptFiles real) {
        return real;
    }

    /** Reads the next statement and has it executed. Both give false where the script ends. */
    boolean step(ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute);
}

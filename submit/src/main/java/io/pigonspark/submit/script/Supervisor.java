package io.pigonspark.submit.script;

import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.planner.analysis.Analyzer;
import java.util.function.Predicate;

/** Decides what a fault in one statement means for the others. */
public interface Supervisor {
    /** The first fault that is raised ends the script. */
    Supervisor NONE =
            (reader, analyzer, execute) -> reader.next().filter(execute).isPresent();

    /** Reads the next statement and has it executed. Both give false where the script ends. */
    boolean step(ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute);
}

package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.syntax.FunctionSpec;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Runs the Pig Latin that a driver script in another language has compiled and bound. */
public interface DriverHost {
    /** What became of one STORE. One that has failed has an error. */
    record Output(
            String alias,
            String location,
            Path path,
            @Nullable FunctionSpec storer,
            long records,
            @Nullable ScriptError error) {}

    /** The STOREs of a run, and the number of records that it read from each location. */
    record Outcome(List<Output> outputs, Map<String, Long> inputs) {}

    /** Each parameter is {@code name=value}. A fault that stops the script is thrown. */
    Outcome run(SourceFile script, List<String> parameters);

    /** Plans the script without running it, and then runs one command, such as DESCRIBE. */
    void inspect(SourceFile script, List<String> parameters, String command);
}

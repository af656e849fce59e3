package io.pigonspark.planner.analysis;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.StreamCommand;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The aliases and DEFINEs in force at a point of a script, to which an {@link Analyzer} can go back. */
public record Names(
        Map<String, Binding> aliases,
        Map<String, FunctionSpec> functions,
        Map<String, StreamCommand> commands,
        @Nullable String lastAlias) {
    public Names withAliases(Map<String, Binding> others) {
        return new Names(others, functions, commands, lastAlias);
    }
}

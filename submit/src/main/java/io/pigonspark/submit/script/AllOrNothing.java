package io.pigonspark.submit.script;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.planner.analysis.Names;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** For typed statements: a fault is raised at its statement, which then has changed no name. */
final class AllOrNothing implements Supervisor {
    private final Runnable afterEach;
    private final Report report;
    private @Nullable Names before;

    AllOrNothing(Report report, Runnable afterEach) {
        this.report = report;
        this.afterEach = afterEach;
    }

    @Override
    public boolean step(ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute) {
        Names earlier = before != null ? before : analyzer.names();
        before = earlier;
        try {
            Optional<Statement> statement = reader.next();
            boolean more = statement.filter(execute).isPresent();
            // All that a macro's call brings in counts as one statement.
            if (!reader.isExpanding()) {
                // A script that is `run` may have faults in relations that it never uses, as Pig allows.
                if (statement.filter(Statement.Command.class::isInstance).isEmpty()) {
                    raiseFaults(earlier, analyzer.names());
                }
                analyzer.takeDormantErrors().forEach(report::unused);
                afterEach.run();
                before = null;
            }
            return more;
        } catch (RuntimeException e) {
            analyzer.restore(earlier);
            throw e;
        }
    }

    private static void raiseFaults(Names before, Names after) {
        after.aliases().forEach((alias, binding) -> {
            if (binding.error().isPresent()
                    && !binding.equals(before.aliases().get(alias))
                    && !Macros.isOwnAlias(alias)) {
                throw binding.error().get();
            }
        });
    }
}

package io.pigonspark.spark.run;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.value.DataError;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Puts the failure of a job into a script's terms. */
final class Failures {
    private Failures() {}

    static ScriptError explained(Exception failure, Span statement, @Nullable Session session) {
        Optional<DataError> data = Causes.find(failure, DataError.class);
        if (data.isPresent() && session != null) {
            Span span = session.origin(data.get()).map(Origin::span).orElse(statement);
            return new ScriptError(
                    ErrorCode.DATA,
                    span,
                    requireNonNull(data.get().getMessage()),
                    data.get().hint());
        }
        return Causes.find(failure, ScriptError.class).orElseGet(() -> {
            LoggerFactory.getLogger(Failures.class).error("{} failed", statement, failure);
            String hint = Causes.find(failure, OutOfMemoryError.class).isPresent()
                    ? "give Spark more memory"
                    : Causes.find(failure, StackOverflowError.class).isPresent()
                            ? "split the deepest expression over several statements, or simplify the regular expression"
                            : null;
            return new ScriptError(ErrorCode.JOB, statement, "the job failed: " + Causes.describe(failure), hint);
        });
    }
}

package io.pigonspark.planner.plan;

import io.pigonspark.parser.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * The statement that a part of the plan comes from.
 *
 * @param parallel the number in its PARALLEL clause, or 0
 * @param partitioner the class in its PARTITION BY clause
 */
public record Origin(String alias, Span span, int parallel, Expression.@Nullable Implementation partitioner) {
    public Origin(String alias, Span span) {
        this(alias, span, 0, null);
    }
}

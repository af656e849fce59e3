package io.pigonspark.planner.plan;

import io.pigonspark.parser.source.Span;

/**
 * The statement that a part of the plan comes from.
 *
 * @param parallel the number in its PARALLEL clause, or 0
 */
public record Origin(String alias, Span span, int parallel) {
    public Origin(String alias, Span span) {
        this(alias, span, 0);
    }
}

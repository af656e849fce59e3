package io.pigonspark.planner.plan;

import io.pigonspark.parser.source.Span;
/** The statement that a part of the plan comes from. */
public record Origin(String alias, Span span) {}

package io.pigonspark.parser.syntax;

import io.pigonspark.parser.source.Span;

/** The quoted path of a LOAD or STORE. */
public record Location(Span span, String path) {}

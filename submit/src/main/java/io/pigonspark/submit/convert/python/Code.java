package io.pigonspark.submit.convert.python;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Python expression. Text gets into one only through {@link Literals}, which escapes it. */
public sealed interface Code {
    /** A name, a number or a string. */
    record Atom(String text) implements Code {}

    record Attribute(Code owner, String name) implements Code {}

    /** A call or a subscript, or with no owner a list or a tuple. */
    record Brackets(@Nullable Code owner, String open, List<Code> items, String close) implements Code {}

    /** Operands of one precedence, with an operator between each two. */
    record Binary(List<Code> operands, List<String> operators) implements Code {}

    /** What begins with some words, such as {@code ~}, {@code name=} or {@code lambda row: }. */
    record Prefixed(String prefix, Code value) implements Code {}

    record Parenthesised(Code value) implements Code {}

    default Code method(String name, Code... arguments) {
        return method(name, List.of(arguments));
    }

    default Code method(String name, List<Code> arguments) {
        return new Attribute(tight(), name).call(arguments);
    }

    default Code call(List<Code> arguments) {
        return new Brackets(this, "(", List.copyOf(arguments), ")");
    }

    default Code at(Code index) {
        return new Brackets(tight(), "[", List.of(index), "]");
    }

    /** Operators of other kinds stand in parentheses, so that nobody needs to know Python's precedences. */
    default Code op(String operator, Code right) {
        if (this instanceof Binary left && left.operators.get(0).equals(operator) && "&|+-*".contains(operator)) {
            return new Binary(
                    Stream.concat(left.operands.stream(), Stream.of(right.operand()))
                            .toList(),
                    Collections.nCopies(left.operands.size(), operator));
        }
        return new Binary(List.of(operand(), right.operand()), List.of(operator));
    }

    default Code prefixed(String operator) {
        return this instanceof Prefixed twice && twice.prefix.equals(operator)
                ? twice.value
                : new Prefixed(operator, tight());
    }

    /** The one argument, if this is a call of {@code function}. */
    default Optional<Code> argumentOf(Code function) {
        return this instanceof Brackets call && function.equals(call.owner) && call.items.size() == 1
                ? Optional.of(call.items.get(0))
                : Optional.empty();
    }

    private Code operand() {
        return this instanceof Binary ? new Parenthesised(this) : this;
    }

    private Code tight() {
        return this instanceof Binary || this instanceof Prefixed ? new Parenthesised(this) : this;
    }

    static Code list(List<Code> items) {
        return new Brackets(null, "[", items, "]");
    }

    static Code pair(Code first, Code second) {
        return new Brackets(null, "(", List.of(first, second), ")");
    }

    static Code keyword(String name, Code value) {
        return new Prefixed(name + "=", value);
    }
}

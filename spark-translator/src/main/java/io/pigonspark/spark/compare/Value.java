package io.pigonspark.spark.compare;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A field of a row, as its text shows it.
 *
 * @param text a simple value, or the key of a map's entry
 */
record Value(Shape shape, String text, List<Value> parts) {
    /** Stands for each number where only the rest of a row matters. */
    private static final String ANY_NUMBER = "\u0200";

    enum Shape {
        TEXT("", ""),
        NUMBER("", ""),
        TUPLE("(", ")"),
        /** A bag or a map whose order does not count. Its parts are sorted. */
        BAG("{", "}"),
        MAP("[", "]"),
        ENTRY("#", "");

        private final String opening;
        private final String closing;

        Shape(String opening, String closing) {
            this.opening = opening;
            this.closing = closing;
        }
    }

    static Value simple(String text) {
        return new Value(Tolerance.isFloating(text) ? Shape.NUMBER : Shape.TEXT, text, List.of());
    }

    /** Equal values have one text, whatever the order of their members. */
    String canonical() {
        return print(false);
    }

    /** The same for values that differ only in their floating-point numbers. */
    String skeleton() {
        return print(true);
    }

    private String print(boolean hidesNumbers) {
        if (shape == Shape.TEXT || shape == Shape.NUMBER) {
            return hidesNumbers && shape == Shape.NUMBER ? ANY_NUMBER : text;
        }
        Stream<String> printed = parts.stream().map(part -> part.print(hidesNumbers));
        return (isUnordered() ? printed.sorted() : printed)
                .collect(Collectors.joining(",", text + shape.opening, shape.closing));
    }

    private boolean isUnordered() {
        return shape == Shape.BAG || shape == Shape.MAP;
    }

    /** Numbers that are close in values that are close. A bag gives one, which its order does not change. */
    DoubleStream measures() {
        if (shape == Shape.NUMBER) {
            return DoubleStream.of(Double.parseDouble(text));
        }
        DoubleStream inner = parts.stream().flatMapToDouble(Value::measures);
        return isUnordered() ? inner.map(Math::abs).reduce(Double::sum).stream() : inner;
    }

    boolean isCloseTo(Value other, Tolerance tolerance) {
        if (shape != other.shape || parts.size() != other.parts.size()) {
            return false;
        }
        if (shape == Shape.NUMBER) {
            return text.equals(other.text) || (!tolerance.isExact() && tolerance.allows(text, other.text));
        }
        if (isUnordered()) {
            return Pairing.unpaired(Pairing.entries(parts, other.parts), tolerance)
                    .isEmpty();
        }
        return text.equals(other.text)
                && IntStream.range(0, parts.size())
                        .allMatch(i -> parts.get(i).isCloseTo(other.parts.get(i), tolerance));
    }
}

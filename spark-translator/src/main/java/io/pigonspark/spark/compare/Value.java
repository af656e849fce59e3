package io.pigonspark.spark.compare;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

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
        String[] printed = new String[parts.size()];
        Arrays.setAll(printed, i -> parts.get(i).print(hidesNumbers));
        if (isUnordered()) {
            Arrays.sort(printed);
        }
        return text + shape.opening + String.join(",", printed) + shape.closing;
    }

    private boolean isUnordered() {
        return shape == Shape.BAG || shape == Shape.MAP;
    }

    /** Numbers that are close in values that are close. A bag gives one, which its order does not change. */
    double[] measures() {
        DoubleStream.Builder measures = DoubleStream.builder();
        measure(measures);
        return measures.build().toArray();
    }

    double firstMeasure() {
        double[] measures = measures();
        return measures.length == 0 ? 0 : measures[0];
    }

    private void measure(DoubleConsumer measures) {
        if (shape == Shape.NUMBER) {
            measures.accept(Double.parseDouble(text));
        } else if (isUnordered()) {
            parts.stream()
                    .flatMapToDouble(part -> DoubleStream.of(part.measures()))
                    .map(Math::abs)
                    .reduce(Double::sum)
                    .ifPresent(measures);
        } else {
            parts.forEach(part -> part.measure(measures));
        }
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

package io.pigonspark.submit.convert;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relation as a DataFrame.
 *
 * @param columns the value of each of the relation's columns
 * @param names all the columns that the DataFrame has
 * @param costly whether computing it twice would repeat a shuffle, or could give other rows
 * @param repeatable whether all that follows its last shuffle gives the same rows again, unnoticed
 * @param steps the length of its plan
 * @param groups if its columns are summaries of groups, those
 */
record Frame(
        Code code,
        List<Code> columns,
        List<String> names,
        Order order,
        boolean costly,
        boolean repeatable,
        int steps,
        @Nullable Summaries groups) {
    /** What Spark knows of the rows' order. */
    enum Order {
        NONE,
        /** A limit will take the first rows. */
        JUST_SORTED,
        /** They are in order, but a limit would not know. */
        SORTED
    }

    static Frame of(Code code, List<String> names) {
        return new Frame(code, names.stream().map(Py::col).toList(), names, Order.NONE, false, true, 1, null);
    }

    Frame then(Code next) {
        return new Frame(next, columns, names, order, costly, repeatable, steps + 1, groups);
    }

    Frame with(List<Code> others, List<String> otherNames) {
        return new Frame(code, others, otherNames, order, costly, repeatable, steps, null);
    }

    Frame withGroups(Summaries summaries) {
        return new Frame(code, columns, names, order, costly, repeatable, steps, summaries);
    }

    Frame withColumn(String name, Code value) {
        List<String> more = Stream.concat(names.stream(), Stream.of(name)).toList();
        return new Frame(
                code.method("withColumn", Literals.of(name), value),
                columns,
                more,
                order,
                costly,
                repeatable,
                steps + 1,
                groups);
    }

    Frame select(List<Code> values, List<String> newNames) {
        List<Code> result = newNames.stream().map(Py::col).toList();
        if (values.equals(result) && names.equals(newNames)) {
            return with(result, names);
        }
        return then(code.method(
                        "select",
                        Py.byName(IntStream.range(0, values.size())
                                .mapToObj(i -> Py.named(values.get(i), newNames.get(i)))
                                .toList())))
                .with(result, newNames);
    }

    /** The same rows, with the relation's columns and no others. */
    Frame exact() {
        List<String> wanted = new ArrayList<>();
        columns.forEach(column -> wanted.add(NamedTypes.unused(nameOf(column).orElse("value"), wanted)));
        return select(columns, wanted);
    }

    Frame shuffled(Code next, Order result) {
        return new Frame(next, columns, names, result, true, true, steps + 1, groups);
    }

    /** After work that Catalyst moves no sort past. */
    Frame opaque() {
        return new Frame(
                code, columns, names, order == Order.NONE ? order : Order.SORTED, costly, repeatable, steps, groups);
    }

    Frame after(List<Expression> parts) {
        return Expressions.isRepeatable(parts) ? this : unrepeatable();
    }

    Frame unrepeatable() {
        return new Frame(code, columns, names, opaque().order, true, false, steps, groups);
    }

    Frame kept() {
        return new Frame(Py.pig("keep", code), columns, names, opaque().order, false, true, 1, groups);
    }

    /** For a sort or a RANK, which reads its input twice. */
    Frame forReadingTwice() {
        return repeatable ? this : kept();
    }

    String unused(String name) {
        return NamedTypes.unused(name, names);
    }

    static Optional<String> nameOf(Code column) {
        return Py.path(column).map(path -> path.replaceFirst(".*\\.", ""));
    }
}

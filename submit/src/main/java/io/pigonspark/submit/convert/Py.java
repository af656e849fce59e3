package io.pigonspark.submit.convert;

import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Layout;
import io.pigonspark.submit.convert.python.Literals;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The calls that converted code is made of. */
final class Py {
    private static final Code FUNCTIONS = new Code.Atom("F");
    private static final Code HELPERS = new Code.Atom("pig");
    private static final Code COL = new Code.Attribute(FUNCTIONS, "col");
    private static final Code LIT = new Code.Attribute(FUNCTIONS, "lit");

    private Py() {}

    static Code col(String name) {
        return COL.call(List.of(Literals.of(name)));
    }

    static Code lit(Code value) {
        return LIT.call(List.of(value));
    }

    /** One of Spark's functions, which takes a column by its name. */
    static Code spark(String function, Code... arguments) {
        return spark(function, List.of(arguments));
    }

    static Code spark(String function, List<Code> arguments) {
        return FUNCTIONS.method(function, byName(arguments));
    }

    /** {@code F.when}, which takes a constant as it is, and a column never by its name. */
    static Code when(Code condition, Code value) {
        return FUNCTIONS.method("when", condition, bare(value));
    }

    static Code helper(String name) {
        return new Code.Attribute(HELPERS, name);
    }

    static Code pig(String helper, Code... arguments) {
        return pig(helper, List.of(arguments));
    }

    static Code pig(String helper, List<Code> arguments) {
        return helper(helper).call(forHelper(arguments));
    }

    /** A helper takes a column by its name, and a constant that is no text as it is. */
    static List<Code> forHelper(List<Code> arguments) {
        return byName(arguments).stream()
                .map(argument -> isText(bare(argument)) ? argument : bare(argument))
                .toList();
    }

    static List<Code> byName(List<Code> columns) {
        return columns.stream()
                .map(column -> column.argumentOf(COL).orElse(column))
                .toList();
    }

    /** A constant without its {@code F.lit}, as an operator takes it beside a column. */
    static Code bare(Code column) {
        return column.argumentOf(LIT).orElse(column);
    }

    static boolean isConstant(Code column) {
        return column.argumentOf(LIT).isPresent();
    }

    /** The path of a column, or of a field in it. */
    static Optional<String> path(Code column) {
        return column.argumentOf(COL).map(name -> Layout.flat(name).replace("\"", ""));
    }

    static Code named(Code column, String name) {
        return path(column)
                        .filter(path -> path.equals(name) || path.endsWith("." + name))
                        .isPresent()
                ? column
                : column.method("alias", Literals.of(name));
    }

    static Code struct(List<Code> fields, List<String> names) {
        return spark(
                "struct",
                IntStream.range(0, fields.size())
                        .mapToObj(i -> named(fields.get(i), names.get(i)))
                        .toList());
    }

    static Code member(Code struct, String name) {

        return path(struct).map(path -> col(path + "." + name)).orElseGet(() -> struct.at(Literals.of(name)));
    }

    static Code orEmpty(Code bag) {
        return spark("coalesce", bag, spark("array"));
    }

    /** Numbers are digits or a helper's call. A variable holds text. */
    private static boolean isText(Code value) {
        return value instanceof Code.Atom atom && !atom.text().matches("-?\\d.*|True|False|None");
    }

    /** A name for a value that has none: that of the function of Pig's that makes it, or else of the first column that it reads. */
    static String nameFor(Code value) {
        Matcher found = Pattern.compile("^(?:pig\\.)?([A-Z]\\w+)\\(|\\(\"(?:\\w+\\.)*([a-zA-Z]\\w*)\"")
                .matcher(Layout.flat(value).replaceAll("(F\\.lit|\\.cast)\\(", " "));
        return !found.find()
                ? "value"
                : found.group(1) != null ? found.group(1).toLowerCase(Locale.ROOT) : found.group(2);
    }
}

package io.pigonspark.spark.function;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.analysis.Overloads;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All built-in functions, by their short and their full names. */
public final class Builtins {

    private static final Map<String, List<Builtin>> FAMILIES = new LinkedHashMap<>();
    private static final Map<String, Builtin> BY_NAME = new HashMap<>();

    static {
        FAMILIES.put("Aggregates", AggregateFunctions.all());
        FAMILIES.put("Tuples and sizes", StructureFunctions.all());
        FAMILIES.put("Bags", BagFunctions.all());
        FAMILIES.put("Maps", MapFunctions.all());
        FAMILIES.put("Text", TextFunctions.all());
        FAMILIES.put("Regular expressions", RegexFunctions.all());
        FAMILIES.put("Numbers", MathFunctions.all());
        FAMILIES.put("Dates and times", DateFunctions.all());
        FAMILIES.put("Others", OtherFunctions.all());
        FAMILIES.values().stream().flatMap(List::stream).forEach(builtin -> {
            BY_NAME.put(builtin.name(), builtin);
            builtin.otherNames().forEach(name -> BY_NAME.put(name, builtin));
        });
    }

    private Builtins() {}

    public static Map<String, List<Builtin>> families() {
        return Collections.unmodifiableMap(FAMILIES);
    }

    public static boolean has(String className) {
        return className.startsWith(Catalog.BUILT_IN)
                && BY_NAME.containsKey(className.substring(Catalog.BUILT_IN.length()));
    }

    public static List<String> names() {
        return BY_NAME.keySet().stream().sorted().toList();
    }

    /** The function of a full name, with the options that a DEFINE gave. */
    public static Catalog.PigFunction find(
            String className, List<String> options, Supplier<Catalog.PigFunction> pigsClass) {
        String name = className.substring(Catalog.BUILT_IN.length());
        Builtin builtin = requireNonNull(BY_NAME.get(name));
        return (origin, call, arguments) -> builtin.isLeftToPig(arguments)
                ? pigsClass.get().bind(origin, call, arguments)
                : builtin.bind(name, new Invocation(builtin.name(), origin, call, options, arguments));
    }

    /** The types of a built-in's first form with so many arguments, all of simple types. */
    public static Optional<List<Type>> usualTypes(String name, int arguments) {
        return Stream.ofNullable(BY_NAME.get(name))
                .flatMap(builtin -> builtin.signatures().stream())
                .map(Overloads.Signature::parameters)
                .filter(kinds -> kinds.size() == arguments
                        && kinds.stream().noneMatch(kind -> kind.isComplex() || kind == Kind.BYTEARRAY))
                .findFirst()
                .map(kinds -> kinds.stream().<Type>map(ScalarType::of).toList());
    }

    /** The arguments of a call of a built-in, by its short name, cast to the signature that fits. */
    public static List<Named> cast(String name, Span call, List<Named> arguments) {
        return requireNonNull(BY_NAME.get(name)).cast(call, arguments);
    }
}

package io.pigonspark.spark.function;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Catalog;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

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

    public static Catalog.PigFunction find(FunctionSpec spec) {
        String name = Catalog.shortName(spec);
        Builtin builtin = BY_NAME.get(name);
        if (builtin == null) {
            throw new ScriptError(
                    ErrorCode.UNKNOWN_FUNCTION,
                    spec.span(),
                    "the function `" + spec.name() + "` is unknown or not supported",
                    Spelling.suggest(name, new TreeSet<>(BY_NAME.keySet()))
                            .orElse("docs/functions.md lists the functions"));
        }
        return (origin, call, arguments) ->
                builtin.bind(new Invocation(builtin.name(), origin, call, spec.arguments(), arguments));
    }
}

package io.pigonspark.spark.format.records;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of a USING clause. */
public final class Arguments {
    private Arguments() {}

    /** The class's name without its package. */
    public static String owner(FunctionSpec spec) {
        return spec.name().substring(spec.name().lastIndexOf('.') + 1);
    }

    public static ScriptError error(FunctionSpec spec, String predicate, @Nullable String hint) {
        return new ScriptError(ErrorCode.ARGUMENT, spec.span(), owner(spec) + " " + predicate, hint);
    }

    /** The arguments, of which there must be {@code required}, and after them the defaults of those left out. */
    public static List<String> filled(FunctionSpec spec, int required, String... defaults) {
        List<String> given = spec.arguments();
        int most = required + defaults.length;
        if (given.size() < required || given.size() > most) {
            String wanted = most == 0 ? "no" : required + " to " + most;
            throw error(spec, "takes " + wanted + " arguments, not " + given.size(), null);
        }
        return Stream.concat(given.stream(), Stream.of(defaults).skip(given.size() - required))
                .toList();
    }

    /** The constant that an argument names, in any case. */
    public static <T extends Enum<T>> T choice(FunctionSpec spec, String argument, Class<T> choices) {
        return EnumSet.allOf(choices).stream()
                .filter(choice -> choice.name().equalsIgnoreCase(argument))
                .findFirst()
                .orElseThrow(() -> error(
                        spec,
                        "has no option '" + argument + "'",
                        "in that place it takes one of " + EnumSet.allOf(choices)));
    }

    /**
     * The options in a string such as {@code -r --namespace=x -f file}, with "" as the value of a switch. Like Pig, it
     * passes over a word that belongs to no option.
     */
    public static Map<String, String> options(
            FunctionSpec spec, String text, List<String> switches, List<String> valued) {
        Map<String, String> options = new HashMap<>();
        for (Matcher option = Pattern.compile("(?<!\\S)--?([^\\s=]+)(?:[= ]+([^\\s-]\\S*))?")
                        .matcher(text);
                option.find(); ) {
            String name = option.group(1);
            if (!switches.contains(name) && !valued.contains(name)) {
                throw error(
                        spec,
                        "has no option -" + name,
                        Stream.concat(switches.stream(), valued.stream())
                                .collect(Collectors.joining(", -", "its options are -", "")));
            }
            if (valued.contains(name) && option.group(2) == null) {
                throw error(spec, "needs a value after -" + name, null);
            }
            options.putIfAbsent(name, valued.contains(name) ? option.group(2) : "");
        }
        return options;
    }
}

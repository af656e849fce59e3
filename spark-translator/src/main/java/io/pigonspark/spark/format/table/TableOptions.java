package io.pigonspark.spark.format.table;

import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The arguments of HCatStorer.
 *
 * @param partition the values of the partition columns that all rows share
 * @param schema the names to give the fields
 * @param failsOnRange whether a value that its column cannot hold fails the job, and does not become null
 */
record TableOptions(Map<String, String> partition, Optional<Schema> schema, boolean failsOnRange) {
    private static final Pattern ON_RANGE = Pattern.compile("(?:--?onOutOfRangeValue[ =]+(Null|Throw))?");

    static TableOptions of(FunctionSpec spec) {
        List<String> arguments = spec.arguments();
        IntFunction<String> argument =
                i -> i < arguments.size() ? arguments.get(i).trim() : "";
        Matcher onRange = ON_RANGE.matcher(argument.apply(2));
        if (arguments.size() > 3 || !onRange.matches()) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    "HCatStorer takes a partition, a schema, and the one option -onOutOfRangeValue Null|Throw",
                    "for example: HCatStorer('day=2024-01-31', '', '-onOutOfRangeValue Throw')");
        }
        return new TableOptions(
                partition(argument.apply(0), spec.span()),
                Optional.of(argument.apply(1))
                        .filter(text -> !text.isEmpty())
                        .map(text -> Declarations.schema(ScriptReader.schema(text, spec.span()), Untyped.TEXT)),
                "Throw".equals(onRange.group(1)));
    }

    private static Map<String, String> partition(String text, Span place) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String pair : text.isEmpty() ? new String[0] : text.split(",")) {
            String[] parts = pair.split("=", -1);
            if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new ScriptError(
                        ErrorCode.ARGUMENT,
                        place,
                        "'" + pair.trim() + "' does not give a partition column its value",
                        "for example: HCatStorer('day=2024-01-31, country=fr')");
            }
            values.put(parts[0].trim().toLowerCase(Locale.ROOT), parts[1].trim());
        }
        return values;
    }
}
